"""A scenario's mission: in the lobby, in each side's briefing, and in the final score."""

from msgspec.structs import replace

from bot.display.message import Message, TablePicture
from bot.display.text import objectives, scores
from bot.display.text.lines import Line, Weight, fading, fitted, texts
from bot.display.text.markup import escape, small
from bot.display.text.situation import due_lines
from bot.display.text.words import side_name
from bot.matches.messages import prompts
from bot.matches.messages.standings import score_lines
from bot.matches.model.match import Match, Seat
from rules.pieces.objective import Objective
from rules.pieces.setup import Setup
from rules.views.view import LIFTED, PUBLIC, View

_LOBBY_ROOM = 900
_MAYBE_SECRETS = "A side may also have secret objectives."


def _setup(match: Match) -> Setup:
    return match.terms.scenario.for_sides(match.sides)


def _public(match: Match) -> list[Objective]:
    return [objective for objective in _setup(match).objectives if not objective.secret]


def lobby_lines(match: Match) -> list[str]:
    if not _setup(match).objectives:
        return []
    lines = [
        Line("**Objectives**", Weight.ALWAYS),
        *fading(objectives.by_side(_public(match), match.sides), Weight.VITAL, 1),
        Line(small(f"{objectives.HOW_TO_WIN} {_MAYBE_SECRETS}"), Weight.ALWAYS),
    ]
    return [fitted([lines], _LOBBY_ROOM, small("`/briefing` has the rest."))]


def lobby_picture(match: Match) -> TablePicture | None:
    setup = _setup(match)
    return TablePicture(match.title, setup.field, setup.sides, tuple(_public(match))) if setup.objectives else None


def _small_print(match: Match, known: list[Objective]) -> list[str]:
    rules = [objectives.HOW_TO_WIN]
    exits = any(one.kind == "exit" for one in known)
    rules.append(f"{objectives.LEAVING}{', unless it gets through by its exit' if exits else ''}.")
    if any(one.kind == "hold" for one in known):
        rules.append(objectives.HOW_TO_HOLD)
        rules += [objectives.UNOPPOSED] if _setup(match).field.turns else []
    return [small(" ".join([*rules, _MAYBE_SECRETS]))]


def _for_anyone(match: Match) -> Message:
    lines = [prompts.name(match), escape(match.terms.scenario.about)]
    if _setup(match).objectives:
        lines += [*objectives.by_side(_public(match), match.sides, in_full=True), *_small_print(match, _public(match))]
    else:
        lines.append("There are no objectives: be the last side standing, or do the most damage by the turn limit.")
        lines.append(small(f"{objectives.LEAVING}."))
    return Message("\n".join(filter(None, lines)), picture=lobby_picture(match))


def _objective_lines(match: Match, view: View) -> list[str]:
    known = [one.objective for one in view.objectives]
    theirs = objectives.by_side([one for one in known if one.side != view.viewer], match.sides, in_full=True)
    ours = [objectives.progress_line(one) for one in view.own_objectives]
    lines = ["**Your objectives**", *ours] if ours else ["You have no objectives, and score by damage alone."]
    return [*lines, *(["**Against you**", *theirs] if theirs else []), *_small_print(match, known)]


def side_briefing(match: Match, seat: Seat) -> Message:
    view = match.view_of(seat)
    lines = [f"{prompts.name(match)} · {side_name(seat.side)}'s briefing"]
    if text := match.terms.scenario.briefings.get(seat.side):
        lines.append(f"> {escape(text)}")
    lines += due_lines(view)
    if view.has_objectives:
        lines += _objective_lines(match, view)
    lines += texts(score_lines(match, view))
    picture = replace(prompts.map_of(match, view, title="briefing"), zoom="table")
    return Message("\n".join(lines), picture=picture, silent=True)


def briefing(match: Match, user: int) -> Message:
    """Nothing private comes before the start, while a player can still change sides."""
    seat = match.seat_of(user)
    return side_briefing(match, seat) if seat and match.battle and match.briefs(seat.side) else _for_anyone(match)


def score_items(match: Match, side: str) -> list[str]:
    """What the side's final score is made of. Where the fleets stay secret, so does whatever would hint at them."""
    assert match.result
    battle = match.begun()
    view = battle.view(LIFTED if match.has_record else PUBLIC)
    ours = [one for one in view.objectives if one.objective.side == side and (one.times or match.has_record)]
    items = [item for one in ours for item in scores.objective_items(one, battle.turns_unopposed(side))]
    if not match.has_record:
        return scores.item_lines(items, sum(item.points for item in items))
    spoils = battle.spoils(side)
    if not view.has_objectives and all(one.fate == "damaged" for one in spoils):
        return []
    items += scores.spoil_items(spoils, shared=len(match.sides) > 2)
    return scores.item_lines(items, match.result.scores[side])
