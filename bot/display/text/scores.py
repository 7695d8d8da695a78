"""Objectives and scores in words: what each asks, a running score with what it may leave out, and a final one."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.display.text.lines import Line, Need
from bot.display.text.markup import escape, small
from bot.display.text.words import (
    call,
    condition_of,
    design_of,
    grouped,
    label,
    marked_side,
    place,
    side_name,
    side_names,
    some_of,
)
from rules.basics.text import count, listed
from rules.mechanics.ship_class import ship_class
from rules.pieces.course import Course
from rules.pieces.objective import FLAGSHIP, Objective, same_role
from rules.views.objectives import exit_edges, known_roles, leaves_as_meant
from rules.views.scores import Doubt, Fate, KnownScore, Progress, Spoil
from rules.views.view import View

HOW_TO_WIN = "The highest score wins, even with no ship left. Damage scores too, up to each ship's price."
NO_OBJECTIVES = "There are no objectives: be the last side standing, or do the most damage by the turn limit."
HOW_HARM_SCORES = "Each hull box that an enemy loses scores its share of that ship's price, and a kill scores the rest."
HOW_TO_HOLD = "To hold a circle, end a turn with an uncloaked ship in it and no enemy ship there. Decoys do not count."
LEAVING = "A ship that leaves the battle gives the enemy half of what is left of it"
UNOPPOSED = "The last side on the table is awarded its circles for every turn still to play."
PLUS = "A + after a score means that it may be higher."
_FEW_NAMES, _EVERY_NAME = 3, 60
_REMINDER_ROOM = 110
_DOUBTS: dict[Doubt, str] = {
    "unidentified": "unidentified ships",
    "cloaked": "cloaked or unknown ships",
    "left": "ships that left",
    "secret": "secret objectives",
}
_FATES: dict[Fate, str] = {
    "damaged": "damage done to {}",
    "lost": "the rest of the price of {}, put out of action with hull left",
    "captured": "the rest of {}, captured",
    "left": "half of what was left of {}, for leaving the battle",
    "cloaked": "half of what was left of {}, still cloaked",
    "mishap": "the hull that {} spent, or lost to no enemy",
}
_MOST_NAMED = 4
_GONE = {"destroyed": " (destroyed)", "hulk": " (a hulk)", "departed": " (off the table)"}


def _task_words(objective: Objective, most_names: int = _FEW_NAMES) -> str:
    whose = "the enemy" if objective.is_about_enemies else "the"
    ships = some_of([*map(escape, objective.ships), *(f"{whose} {escape(one)}" for one in objective.roles)], most_names)
    match objective.kind:
        case "exit":
            return f"get {ships} off the {objective.edge} edge"
        case "destroy" | "identify":
            return f"{objective.kind} {ships}"
        case "survive":
            return f"keep {ships} in action to the end"
        case "hold":
            assert objective.at
            return f"hold the circle at {place(objective.at)}"


def _unit_of(objective: Objective) -> str:
    return "turn" if objective.kind == "hold" else "ship"


def _is_one_ship(objective: Objective, lone_roles: Sequence[str]) -> bool:
    return any(objective.subjects == (role,) == objective.roles for role in (FLAGSHIP, *lone_roles))


def _reward(objective: Objective, lone_roles: Sequence[str]) -> str:
    if objective.by_price:
        whose = "its" if _is_one_ship(objective, lone_roles) else "each ship's"
        return f"{objective.points}% of {whose} price"
    if _is_one_ship(objective, lone_roles):
        return count(objective.points, "point")
    return f"{objective.points} each" if objective.roles else f"{objective.points} a {_unit_of(objective)}"


def objective_words(objective: Objective, in_full: bool = False, lone_roles: Sequence[str] = ()) -> str:
    task = _task_words(objective, _EVERY_NAME if in_full else _FEW_NAMES)
    size = f", radius {objective.radius:g}" if in_full and objective.radius else ""
    return f"{task}{size}: {_reward(objective, lone_roles)}{' (secret)' if objective.secret else ''}"


def by_side(
    objectives: Sequence[Objective], sides: Sequence[str], lone_roles: Sequence[str], in_full: bool = False
) -> list[str]:
    """One that several sides share is listed once."""
    alike = grouped(objectives, lambda one: replace(one, side=""))
    holders = {objective: [one.side for one in same] for objective, same in alike.items()}
    whose = {one: "Each side" if sorted(them) == sorted(sides) else side_names(them) for one, them in holders.items()}
    return [f"- **{who}**, {objective_words(one, in_full, lone_roles)}" for one, who in whose.items()]


def scored_words(objective: Objective, points: int) -> str:
    return f"{marked_side(objective.side)} scores {points} for its mission to {_task_words(objective)}."


def progress_line(one: Progress, lone_roles: Sequence[str]) -> str:
    words = objective_words(one.objective, in_full=True, lone_roles=lone_roles)
    return f"- {words[0].upper()}{words[1:]}" + (f" · **{one.points} known so far**" if one.points else "")


def role_beside_class(view: View, track: str) -> str:
    """Empty if it has none, or if its class says as much."""
    role, design = known_roles(view).get(track, ""), design_of(view, track)
    return "" if design and same_role(role, ship_class(design)) else role


def role_note(view: View, track: str) -> str:
    """To follow the ship's name."""
    role = known_roles(view).get(track)
    return f" ({escape(role)})" if role else ""


def _fate_note(view: View, track: str) -> str:
    if ship := condition_of(view, track):
        return _GONE.get(ship.status, "")
    is_lost = any(one.objective.kind == "destroy" and track in one.scored for one in view.objectives)
    return " (out of action)" if is_lost else " (out of sight)"


def role_lines(view: View) -> list[str]:
    roles = known_roles(view)
    lines = []
    for (is_ours, role), tracks in grouped(roles, lambda track: (track in view.ships, roles[track])).items():
        name = escape(role if len(tracks) == 1 or role.endswith("s") else f"{role}s")
        ships = some_of([label(view, track) + _fate_note(view, track) for track in tracks], _EVERY_NAME)
        lines.append(f"{'Your' if is_ours else 'Their'} {name}: {ships}.")
    return lines


def _how_it_went(view: View, one: Progress) -> str:
    objective = one.objective
    # An enemy may have more ships in a role than the viewer has found.
    may_be_more = objective.is_about_enemies and objective.roles and (objective.is_open_ended or len(view.sides) > 2)
    if len(one.scored) == len(one.tracks) >= len(objective.subjects) > 0 and not may_be_more:
        return " (done)"
    ours = [view.ships[track] for track in one.tracks if track in view.ships]
    if ours and not any(ship.status in ("active", "due") for ship in ours):
        return " (done in part)" if one.scored else " (failed)"
    return ""


def _too_slow(view: View) -> list[Line]:
    if view.window != "plot" or not view.field.turns:
        return []
    turns = view.field.turns - view.turn + 1
    bound = [ship for ship in view.own_fleet if not ship.decoy and exit_edges(view, ship)]
    late = [one for one in bound if not leaves_as_meant(view, one, [one.at, one.motion.ahead(one.velocity * turns)])]
    late = [one for one in late if one.standing.course != Course("exit")]
    names = some_of([call(view, ship.id) for ship in late], 3)
    warning = f"On this course and speed, {names} will not get through in time."
    return [Line(warning, Need.DECISION)] if late else []


def how_to_win(view: View) -> Line:
    """Without objectives."""
    on_points = f", or score most for damage by the end of turn {view.field.turns}" if view.field.turns else ""
    return Line(small(f"To win, be the last side standing{on_points}."), Need.HARM - 1)


def reminder(view: View) -> list[Line]:
    """One line, however many objectives the side has. The richest come first."""
    if view.result or not view.own_objectives:
        return []
    ranked = sorted(view.own_objectives, key=lambda one: (bool(_how_it_went(view, one)), -one.objective.points))
    tasks = [_task_words(one.objective) + _how_it_went(view, one) for one in ranked]
    shown = next((n for n in range(len(tasks), 0, -1) if len("; ".join(tasks[:n])) <= _REMINDER_ROOM), 0)
    rest = [f"{len(tasks) - shown}{' more' if shown else ''} in `/briefing`"] if shown < len(tasks) else []
    text = f"Mission: {'; '.join([*tasks[:shown], *rest])}"
    ends = f" · ends after turn {view.field.turns}" if view.field.turns else ""
    return [*_too_slow(view), Line(small(text + ends), Need.HARM - 1)]


def figures(scores: Mapping[str, KnownScore], name: Callable[[str], str] = side_name, plus: str = "+") -> str:
    """`Red 40, Blue 15+`, where a plus marks a score that may be higher."""
    return ", ".join(f"{name(side)} {_figure(score, plus)}" for side, score in scores.items())


def _figure(score: KnownScore, plus: str) -> str:
    if not round(score.points):
        return "no points" if score.is_whole else "no known points"
    return f"{score.points:.0f}{'' if score.is_whole else plus}"


def any_scored(scores: Mapping[str, KnownScore]) -> bool:
    return any(round(one.points) for one in scores.values())


def is_whole(scores: Mapping[str, KnownScore]) -> bool:
    return all(one.is_whole for one in scores.values())


def maybe_hidden(scores: Mapping[str, KnownScore]) -> str:
    unsure = {side_name(side): one.unsure_holds for side, one in scores.items() if one.unsure_holds}
    holds = [f"{side} may have up to {points} more" for side, points in unsure.items()]
    sources = [words for doubt, words in _DOUBTS.items() if any(doubt in one.doubts for one in scores.values())]
    parts = [f"{listed(holds)}, for holding a circle unseen."] if holds else []
    parts += [f"There may be points from {listed(sources)}."] if sources else []
    return " ".join(["The score counts only what is certain.", *parts])


def running_score(scores: Mapping[str, KnownScore]) -> list[str]:
    """The figures, and then anything that they may leave out."""
    if is_whole(scores):
        return [f"Score: {figures(scores)}."]
    return [f"Known score: {figures(scores, plus=' or more')}.", maybe_hidden(scores)]


class Item(NamedTuple):
    points: float
    words: str


def objective_items(one: Progress, turns_unopposed: int) -> list[Item]:
    objective = one.objective
    awarded = turns_unopposed if objective.kind == "hold" else 0
    earned = one.times - awarded

    def item(times: int, how: str) -> Item:
        return Item(times * objective.points, f"{_task_words(objective)} ({'secret; ' * objective.secret}{how})")

    if earned and objective.by_price:
        how = f"{count(earned, 'ship')} at {objective.points}% of {'its' if earned == 1 else 'their'} price"
        return [item(earned, how)._replace(points=one.points)]
    items = [item(earned, f"{count(earned, _unit_of(objective))} at {objective.points}")] if earned else []
    if awarded:
        items.append(item(awarded, f"{count(awarded, 'unplayed turn')} at {objective.points}, awarded unopposed"))
    return items or [item(0, "not done")]


def mission_items(objectives: Sequence[Progress], side: str, turns_unopposed: Mapping[str, int]) -> list[Item]:
    """Of those that have scored."""
    won = (one for one in objectives if one.objective.side == side and one.times)
    return [item for one in won for item in objective_items(one, turns_unopposed.get(side, 0))]


def awards(view: View, turns_unopposed: Mapping[str, int]) -> Iterator[str]:
    for hold in (one.objective for one in view.objectives if one.objective.kind == "hold"):
        if turns := turns_unopposed.get(hold.side):
            award = f"is awarded {turns * hold.points} for {count(turns, 'unplayed turn')}"
            yield f"{marked_side(hold.side)}, the last side left, {award} of its mission to {_task_words(hold)}."


def spoil_items(spoils: Sequence[Spoil], shared: bool = False) -> Iterator[Item]:
    """It is `shared` where each ship has several enemy sides."""
    for fate, words in _FATES.items():
        if alike := [one for one in spoils if one.fate == fate]:
            names = [escape(name) for name in dict.fromkeys(one.ship for one in alike)]
            share = "a share of " if shared and fate not in ("damaged", "captured") else ""
            yield Item(sum(one.points for one in alike), share + words.format(some_of(names, _MOST_NAMED)))


def scored(total: float) -> str:
    """To follow a side's name."""
    return f"scored **{total:.0f}**" if round(total) else "did not score"


def final_lines(view: View, side: str, spoils: Sequence[Spoil], turns_unopposed: int) -> list[str]:
    """What a final score is made of, from the last view with the fog lifted. Damage alone needs no list."""
    assert view.result
    if not view.has_objectives and all(one.fate == "damaged" for one in spoils):
        return []
    ours = (one for one in view.objectives if one.objective.side == side)
    items = [item for one in ours for item in objective_items(one, turns_unopposed)]
    return item_lines([*items, *spoil_items(spoils, shared=len(view.sides) > 2)], view.result.scores[side])


def item_lines(items: Sequence[Item], total: float) -> list[str]:
    """In whole points that add up to the rounded total: those with the largest fractions are rounded up."""
    points = [math.floor(item.points) for item in items]
    by_fraction = sorted(range(len(items)), key=lambda index: points[index] - items[index].points)
    for index in by_fraction[: round(total) - sum(points)]:
        points[index] += 1
    figures = [f"+{whole}" if whole else "No points" for whole in points]
    return [small(f"{figure}: {item.words}") for figure, item in zip(figures, items, strict=True)]


def luck_words(expected: float, scored: int) -> str:
    if not expected:
        return "were never rolled at a ship"
    return f"scored {scored} against an average of {expected:.1f} ({scored / expected - 1:+.0%})"
