"""A record's final report: what the thread's says, without the players."""

from collections.abc import Iterator

from bot.display.text.scores import luck_words, scored
from bot.display.text.words import marked_side, ordinal, outcome
from bot.matches.fog import revealed_sides
from rules.playback import Playback


def final_report(playback: Playback) -> Iterator[str]:
    battle, history = playback.at_the_end, playback.history
    result, sides = battle.state.result, revealed_sides(battle, history)
    assert result
    yield f"{outcome(result)}."
    for side, place in battle.places().items():
        rank = f"{ordinal(place)}: " if len(sides) > 2 and result.cause != "closed" else ""
        score_lines, ship_lines, (expected, rolled) = sides[side]
        yield f"{rank}{marked_side(side)} {scored(result.scores[side])}"
        # A record does not say what made up a score under older rules.
        yield from score_lines if playback.replayed == len(history) else []
        yield from ship_lines
        yield from [f"Its dice {luck_words(expected, rolled)}."] if expected else []
