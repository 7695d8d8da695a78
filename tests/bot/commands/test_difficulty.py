from rules.captain import commanders
from tests.bot.club import IN_THIS_PROCESS


async def test_choosing_a_difficulty_seats_the_computer_which_plays_at_it(club, monkeypatch):
    await club.restart(IN_THIS_PROCESS)
    played_at, real = set(), commanders.captain
    monkeypatch.setattr(
        commanders, "captain", lambda *seen, difficulty: played_at.add(difficulty) or real(*seen, difficulty)
    )
    await club.ann.slash(club.channel, "battle new", difficulty="hard")
    await club.slash(club.ann, "ready")
    assert "the computer (hard)" in club.public_text() and played_at == {"hard"}


async def test_a_suggestion_says_why(club):
    await club.begin(computer=True, pace="half")
    assert "the computer (normal)" in club.public_text()
    assert "Do not rush in" in await club.ask(club.ann, "suggest")
