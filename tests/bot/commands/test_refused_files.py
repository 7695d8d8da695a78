"""Discord refuses a whole message for one of its files. Its words and buttons arrive all the same."""

import pytest
from simcord.backend.errors import BackendError
from simcord.http import router
from sqlalchemy import select

from bot.delivery import posts
from bot.display.message import KeyPicture, Message, Upload
from bot.display.text.markup import MESSAGE_LIMIT
from bot.storage.schema import outbox
from tests.bot.club import IN_THIS_PROCESS, items, labels, new_bot, said, shown, words

NO_PICTURE, NO_FILE, SOME_FILES = "The picture is missing", "The attachment is missing", "Some files are missing"


@pytest.fixture
def simcord_bot(database_url):
    return new_bot(database_url, lanes=IN_THIS_PROCESS)


@pytest.fixture
def refuse(monkeypatch):
    """Every request with a file whose name has that ending, by whatever route."""
    dispatch = router.dispatch

    def start(status=400, code=50035, ending=""):
        def refusing(*arguments, files, **more):
            if any(file.filename.endswith(ending) for file in files):
                raise BackendError(status, code, "refused")
            return dispatch(*arguments, files=files, **more)

        monkeypatch.setattr(router, "dispatch", refusing)

    return start


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (403, 20009), (413, 0)])
async def test_posts_edits_dms_and_answers_arrive_without_their_picture(club, refuse, caplog, status, code):
    refuse(status, code)
    await club.ann.slash(club.channel, "battle new", scenario="convoy")
    [lobby] = club.posts()
    assert NO_PICTURE in words(lobby) and "Join blue" in labels(lobby)

    await club.press(club.bob, "Join blue")
    edited = next(post for post in club.posts() if post.id == lobby.id)
    assert str(club.bob.id) in words(edited) and NO_PICTURE in words(edited)
    assert NO_PICTURE in words(club.last_with("Ready", club.ann))

    answer = shown(await club.slash(club.ann, "picture"))
    assert NO_PICTURE in words(answer) and items(answer)
    assert f"HTTP {status}, code {code}" in caplog.text
    assert not await club.services.database.rows(select(outbox))


async def test_a_panel_that_is_changed_in_place_drops_its_old_picture(club, refuse):
    await club.begin()
    panel = shown(await club.press(club.ann, "My orders"))
    assert panel.flags.components_v2 and panel.attachments
    refuse()
    await club.ann.click(panel, label=labels(panel)[0])
    changed = club.again(club.ann, panel)
    assert NO_PICTURE in words(changed) and labels(changed) and not changed.attachments


async def test_a_replay_keeps_whichever_file_is_taken(club, refuse, monkeypatch):
    monkeypatch.setattr("bot.display.maps.draw.animate", lambda _: b"GIF89a")
    await club.begin(turns=1, pace="turn", computer=True)
    await club.play()
    for ending, arrived, note in [
        (".html", ["replay.gif", "halfturn-1.json"], SOME_FILES),
        (".gif", ["halfturn-1.html", "halfturn-1-write-up.zip", "halfturn-1.json"], NO_PICTURE),
        (".json", ["replay.gif"], NO_FILE),
        ("", [], "The picture and the attachment are missing"),
    ]:
        refuse(ending=ending)
        answer = shown(await club.slash(club.ann, "battle replay"))
        assert [file.filename for file in answer.attachments] == arrived and note in words(answer)


@pytest.mark.makes_files
@pytest.mark.logs_errors
async def test_a_page_that_cannot_be_made_costs_its_message_nothing_else(club, monkeypatch):
    monkeypatch.setattr("bot.display.maps.draw.animate", lambda _: b"GIF89a")
    monkeypatch.setattr("bot.matches.keepsakes.files_of", None)
    await club.begin(turns=1, pace="turn", computer=True)
    await club.play()
    for message in (club.posts()[-1], shown(await club.slash(club.ann, "battle replay"))):
        assert [file.filename for file in message.attachments] == ["replay.gif", "halfturn-1.json"]
        assert SOME_FILES in words(message)


async def test_a_slow_page_costs_its_message_nothing_else(club, monkeypatch):
    monkeypatch.setattr("bot.display.maps.draw.animate", lambda _: b"GIF89a")
    monkeypatch.setattr("bot.delivery.outbox_worker.WAIT_FOR_FILES", 0)
    await club.begin(turns=1, pace="turn", computer=True)
    await club.play()
    report = club.posts()[-1]
    assert [file.filename for file in report.attachments] == ["replay.gif", "halfturn-1.json"]
    assert SOME_FILES in words(report)


async def test_an_export_says_that_its_file_is_missing(club, refuse):
    refuse(413, 40005)
    assert NO_FILE in said(await club.ann.slash(club.channel, "fleet export", name="Lantern"))
    disclosure = shown(await club.ann.slash(club.channel, "privacy"))
    assert NO_FILE in words(disclosure) and labels(disclosure) == ["Erase my data"]


async def test_a_follow_up_goes_without_its_picture(club, refuse):
    await club.begin()
    panel = shown(await club.press(club.ann, "My orders"))
    refuse()
    club.env.inject_error("PATCH", "/webhooks/*", status=404, code=10008)
    result = await club.ann.click(panel, label=labels(panel)[0])
    assert NO_PICTURE in words(result.followups[-1].message) and labels(result.followups[-1].message)


async def test_an_answer_that_is_refused_for_its_buttons_does_not_stay_at_thinking(club):
    club.env.inject_error("PATCH", "/webhooks/*", status=400, code=50035, times=2)
    answer = said(await club.ann.slash(club.channel, "privacy"))
    assert "I store your Discord id" in answer and "its words alone" in answer


@pytest.mark.parametrize("drawn", [True, False])
def test_the_longest_message_has_room_to_say_what_is_missing(drawn):
    text = "\n".join(["x" * 22] * 87)
    assert len(text) == MESSAGE_LIMIT
    *leading, last = posts.posts_of(Message(text, picture=KeyPicture(), upload=Upload("a.txt", b"a")), drawn)
    assert drawn or "could not draw it" in last.text
    for lighter in posts.with_fewer_files(last):
        assert "missing" in lighter.text and len(lighter.text) <= MESSAGE_LIMIT
        assert "\n".join(posts.without_notes(post.text) for post in (*leading, lighter)) == text
