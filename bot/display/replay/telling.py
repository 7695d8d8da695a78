"""A half-turn's story, orders and score, in the words of the posts."""

from collections.abc import Iterator, Mapping, Sequence

from bot.display.replay.half_turns import HalfTurn
from bot.display.replay.model import Score
from bot.display.text.briefing import lull
from bot.display.text.lines import texts
from bot.display.text.markup import plain, sentence
from bot.display.text.phrases import describe
from bot.display.text.scores import figures, luck_words
from bot.display.text.story import story
from bot.display.text.words import capitalised, described, marked_side, side_name
from rules.basics.text import listed
from rules.views.facts import Luck
from rules.views.listing import Fact
from rules.views.scores import KnownScore
from rules.views.view import LIFTED, View


def _line_up(view: View) -> Iterator[str]:
    on_table = [*(ship for ship in view.ships.values() if ship.on_table), *view.contacts.values()]
    for side in view.sides:
        ships = [described(view, ship.id) for ship in on_table if ship.side == side.name]
        yield f"**{marked_side(side.name)}** begins with {listed(ships) or 'nothing in sight'}."


def story_lines(half: HalfTurn) -> list[str]:
    if not half.move and not half.ended.result:
        return list(_line_up(half.ended))
    return texts(story(half.ended, half.facts)) or [lull(half.ended)]


def order_lines(halves: Mapping[str, HalfTurn]) -> Iterator[str]:
    """Each side's, as that side knew the ships that they name."""
    for side, half in halves.items():
        written = [describe(step.before, order) for step in half.steps for order in step.orders.get(side, [])]
        if written:
            yield f"**{marked_side(side)}**"
            yield from (capitalised(sentence(line)) for line in written)


def scores_of(half: HalfTurn) -> list[Score]:
    """The final ones, where the viewer is given them. Otherwise as far as the viewer could be sure."""
    result, known = half.ended.result, half.steps[-1].scores
    if result and result.scores:
        known = {side: KnownScore(points) for side, points in result.scores.items()}
    elif half.ended.viewer == LIFTED:
        known = {side: KnownScore(score.points) for side, score in known.items()}
    sides = [side.name for side in half.ended.sides]
    return [Score(round(known[side].points, 1), plain(figures({side: known[side]}))) for side in sides]


def luck_so_far(side: str, facts: Sequence[Fact]) -> Score:
    rolls = [fact for fact in facts if isinstance(fact, Luck) and fact.side == side]
    expected, scored = sum(one.expected for one in rolls), sum(one.scored for one in rolls)
    how = luck_words(expected, scored) if expected else "have yet to be rolled at a ship"
    return Score(round(scored - expected, 1), plain(f"{side_name(side)}'s dice {how}."))
