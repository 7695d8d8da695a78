"""Plain questions, through Discord."""

from tests.bot.club import labels


async def test_a_rule_is_told_with_no_battle_and_a_question_shares_a_reply_with_orders(club):
    assert "Weapons: torpedoes" in await club.dm(club.ann, "how do torpedoes work?")
    assert "no battle under way" in await club.dm(club.ann, "what can I do?")
    await club.begin(pace="half")
    await club.dm(club.ann, "turn left 1")
    answer = await club.dm(club.ann, "faster 2; how far is the enemy? what are my orders")
    assert " mu" in answer and "no longer" in answer
    [keep] = [label for label in labels(club.dms(club.ann)[-1]) if label.startswith("Keep both")]
    await club.ann.user.click(club.dms(club.ann)[-1], label=keep)
    [move] = (await club.sheet("red"))["plot"]
    assert (move.manoeuvre.turn, move.manoeuvre.accel) == (-1, 2)
