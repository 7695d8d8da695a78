import pytest
from msgspec.structs import replace

from bot.matches.messages import lobby_news
from tests.bot.club import IN_THIS_PROCESS, labels, words


async def test_an_invitation_pings_once_from_a_classic_post(club):
    await club.ann.slash(club.channel, "battle new", opponent=club.bob)
    invitation, lobby = club.posts()
    assert f"<@{club.bob.id}>" in invitation.content
    assert not invitation.flags.silent
    assert lobby.flags.components_v2 and lobby.flags.silent
    assert "Press **Join**" in words(lobby)

    await club.press(club.bob, "Join blue")
    _, lobby, begun, *_ = club.posts()
    assert "Press" not in words(lobby) and not labels(lobby)
    assert club.public_text().count("challenges you") == 1
    assert begun.content.splitlines()[-1].startswith("-# ") and "Commitment" in begun.content


@pytest.mark.parametrize("stored_as_classic", [False, True])
async def test_a_lobby_closes_in_place_as_a_panel(club, monkeypatch, stored_as_classic):
    await club.restart(IN_THIS_PROCESS)
    with monkeypatch.context() as patch:
        panel = lobby_news._panel
        patch.setattr(lobby_news, "_panel", lambda *given: replace(panel(*given), panel=not stored_as_classic))
        await club.ann.slash(club.channel, "battle new")
    (before,) = club.posts()
    assert bool(before.content) == stored_as_classic
    await club.slash(club.ann, "battle cancel")
    (after,) = club.posts()
    assert (after.id, after.content, after.flags.components_v2) == (before.id, "", True)
    assert "is closed" in words(after)


async def test_asking_by_dm_about_a_battle_that_has_not_begun(club):
    await club.ann.slash(club.channel, "battle new")
    await club.slash(club.bob, "battle join", side="red")
    request = club.last_with("Let them join", club.ann)
    for enquiry in ("status", "picture", "briefing"):
        assert await club.dm(club.ann, enquiry, reply_to=request) == "Battle 1 has not begun yet."
