"""A half-turn's story, orders and score, in the words of the posts."""

from collections.abc import Iterator, Mapping, Sequence

from bot.display.replay.half_turns import HalfTurn
from bot.display.replay.model import Score
from bot.display.text.lines import texts
from bot.display.text.markup import plain, sentence, small
from bot.display.text.scores import figures, luck_words
from bot.display.text.story import lull, story
from bot.display.text.words import capitalised, described, marked_side, side_name
from bot.display.text.written import orders_in_words
from rules.basics.text import listed
from rules.orders.sheet import SheetLine
from rules.pieces.ship import Ship
from rules.views.facts import Luck
from rules.views.listing import Fact
from rules.views.view import Contact, View

OLDER_RULES = "This battle began under older rules, so it is told as recorded. Only its dice could be checked."


def _line_up(view: View, sides: Sequence[str]) -> Iterator[str]:
    on_table: list[Ship | Contact] = [*(ship for ship in view.ships.values() if ship.on_table), *view.contacts.values()]
    for side in sides:
        ships = [described(view, ship.id) for ship in on_table if ship.side == side]
        yield f"**{marked_side(side)}** begins with {listed(ships) or 'nothing in sight'}."


def story_lines(half: HalfTurn) -> list[str]:
    told = texts(story(half.ended, half.facts))
    if not half.move and not half.ended.result:
        return [*_line_up(half.ended, half.sides), *told]
    note = [small(OLDER_RULES)] if half.is_reconstructed else []
    return [*(told or [lull(half.ended, after_a_move=True)]), *note]


def order_lines(halves: Mapping[str, HalfTurn]) -> Iterator[str]:
    """Each side's, as that side knew the ships that they name."""
    for side, half in halves.items():
        written: list[str] = []
        for step in half.steps:
            lines = [SheetLine(step.before.window, order) for order in step.orders.get(side, [])]
            written += orders_in_words(step.before, lines)
        if written:
            yield f"**{marked_side(side)}**"
            yield from (capitalised(sentence(line)) for line in written)


def scores_of(half: HalfTurn) -> list[Score]:
    known, doubt = half.scores, " (estimate)" if half.has_estimated_scores else ""
    return [Score(round(known[side].points, 1), plain(figures({side: known[side]})) + doubt) for side in half.sides]


def luck_so_far(side: str, facts: Sequence[Fact]) -> Score:
    rolls = [fact for fact in facts if isinstance(fact, Luck) and fact.side == side]
    expected, scored = sum(one.expected for one in rolls), sum(one.scored for one in rolls)
    how = luck_words(expected, scored) if expected else "have yet to be rolled at a ship"
    return Score(round(scored - expected, 1), plain(f"{side_name(side)}'s dice {how}."))
