"""A half-turn's story, orders and score, in the words of the posts."""

from collections.abc import Iterator, Mapping, Sequence

from bot.display.replay.half_turns import HalfTurn
from bot.display.replay.model import Score
from bot.display.text import scores
from bot.display.text.credit import of_kind
from bot.display.text.lines import Weight, texts
from bot.display.text.markup import plain, sentence, small
from bot.display.text.scores import figures, luck_words
from bot.display.text.story import lull, story
from bot.display.text.words import a, capitalised, described, marked, marked_side, side_name
from bot.display.text.written import orders_in_words
from rules.advice.running_on import has_fighting
from rules.basics.text import listed
from rules.orders.sheet import SheetLine
from rules.pieces.ship import Ship
from rules.views.facts import Identified, Luck
from rules.views.listing import Fact
from rules.views.view import LIFTED, Contact, View

OLDER_RULES = "This battle began under older rules, so it is told as recorded. Only its dice could be checked."


def _line_up(view: View, sides: Sequence[str]) -> Iterator[str]:
    on_table: list[Ship | Contact] = [*(ship for ship in view.ships.values() if ship.on_table), *view.contacts.values()]
    for side in sides:
        ships = [described(view, ship.id) for ship in on_table if ship.side == side]
        yield f"**{marked_side(side)}** begins with {listed(ships) or 'nothing in sight'}."


def _mission(view: View, sides: Sequence[str]) -> list[str]:
    if not view.has_objectives:
        return [scores.NO_OBJECTIVES]
    known = [one.objective for one in view.objectives]
    return [*scores.by_side(known, sides, (), in_full=True), small(scores.HOW_TO_WIN)]


def bluffs(halves: Mapping[str, HalfTurn]) -> Iterator[str]:
    """For the truth: what each side had taken a contact for, as it finds out."""
    truth = halves[LIFTED]
    for side in truth.sides:
        for found in of_kind(halves[side].facts, Identified):
            if found.seemed:
                really = "" if found.decoy else f", {a(found.size)},"
                who = marked(truth.ended, found.ship)
                yield f"{marked_side(side)} had taken {who}{really} for **{a(found.seemed)}**."


def story_lines(half: HalfTurn) -> list[str]:
    lines = story(half.ended, half.facts)
    told = texts(lines)
    if not half.move and not half.ended.result:
        return [*_line_up(half.ended, half.sides), *_mission(half.ended, half.sides), *told]
    note = [small(OLDER_RULES)] if half.is_reconstructed else []
    is_a_lull = not told or (not has_fighting(half.facts) and all(line.weight <= Weight.MINOR for line in lines))
    quiet = [lull(half.ended, after_a_move=True)] if is_a_lull else []
    return [*quiet, *told, *scores.awards(half.ended, half.turns_unopposed), *note]


def order_lines(halves: Mapping[str, HalfTurn]) -> Iterator[str]:
    """Each side's, as that side knew the ships that they name."""
    for side, half in halves.items():
        written: list[str] = []
        for step in half.steps:
            lines = [SheetLine(step.before.window, order) for order in step.orders.get(side, [])]
            written += orders_in_words(step.before, lines)
        if written:
            yield f"**{marked_side(side)} ordered this,** whether or not it could then be done:"
            yield from (capitalised(sentence(line)) for line in written)


def scores_of(half: HalfTurn) -> list[Score]:
    known, doubt = half.scores, " (estimate)" if half.has_estimated_scores else ""
    return [Score(round(known[side].points, 1), plain(figures({side: known[side]})) + doubt) for side in half.sides]


def scoring_lines(half: HalfTurn) -> Iterator[str]:
    """What each score is made of, where the viewer knows all that went into it."""
    view = half.ended
    is_known = not half.is_reconstructed and (view.viewer == LIFTED or not view.result)
    for side in half.sides if is_known else ():
        items = scores.mission_items(view.objectives, side, half.turns_unopposed)
        total = half.scores[side].points
        if round(harm := total - sum(item.points for item in items)):
            items.append(scores.Item(harm, "enemy ships damaged, lost or gone"))
        if items:
            yield f"**{marked_side(side)}**"
            yield from scores.item_lines(items, total)
    yield small(scores.HOW_HARM_SCORES)


def key_notes(view: View) -> list[str]:
    return [
        "**mu** are map units, for distance.",
        "**A ship's status** shows each weapon with the arcs that it covers, then its other systems, armour and hull. "
        "The small print beside a system is its id for orders, and its size or shots left. A star is a crew unit, "
        f"which mends systems. When a hull row is lost, each system rolls a d{view.field.rules.threshold_die}, "
        "and fails on the number beside that row, or more.",
    ]


def luck_so_far(side: str, facts: Sequence[Fact]) -> Score:
    rolls = [fact for fact in facts if isinstance(fact, Luck) and fact.side == side]
    expected, scored = sum(one.expected for one in rolls), sum(one.scored for one in rolls)
    how = luck_words(expected, scored) if expected else "have yet to be rolled at a ship"
    return Score(round(scored - expected, 1), plain(f"{side_name(side)}'s dice {how}."))
