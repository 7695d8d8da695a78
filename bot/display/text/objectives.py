"""Objectives in words: what each asks, what it is worth, and what it has scored."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from bot.display.text.lines import Line, Weight
from bot.display.text.markup import escape, small
from bot.display.text.words import call, grouped, place, side_names, some_of
from rules.advice.objectives import exit_edges, leaves_as_meant
from rules.pieces.objective import Objective
from rules.views.scores import Progress
from rules.views.view import View

HOW_TO_WIN = "The highest score wins, even with no ship left. Damage scores too, up to each ship's price."
HOW_TO_HOLD = "To hold a circle, end a turn with an uncloaked ship in it and no enemy ship there. Decoys do not count."
LEAVING = "A ship that leaves the battle gives the enemy half of what is left of it"
UNOPPOSED = "The last side on the table is awarded its circles for every turn still to play."
_FEW_NAMES, _EVERY_NAME = 3, 60
_REMINDER_ROOM = 110


def task_words(objective: Objective, most_names: int = _FEW_NAMES) -> str:
    ships = some_of([escape(name) for name in objective.ships], most_names)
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
        case _:
            assert_never(objective.kind)


def unit_of(objective: Objective) -> str:
    return "turn" if objective.kind == "hold" else "ship"


def objective_words(objective: Objective, in_full: bool = False) -> str:
    task = task_words(objective, _EVERY_NAME if in_full else _FEW_NAMES)
    size = f", radius {objective.radius:g}" if in_full and objective.radius else ""
    return f"{task}{size}: {objective.points} a {unit_of(objective)}{' (secret)' if objective.secret else ''}"


def by_side(objectives: Sequence[Objective], sides: Sequence[str], in_full: bool = False) -> list[str]:
    """One that several sides share is listed once."""
    alike = grouped(objectives, lambda one: replace(one, side=""))
    holders = {objective: [one.side for one in same] for objective, same in alike.items()}
    whose = {one: "Each side" if sorted(them) == sorted(sides) else side_names(them) for one, them in holders.items()}
    return [f"- **{who}**, {objective_words(one, in_full)}" for one, who in whose.items()]


def progress_line(one: Progress) -> str:
    words = objective_words(one.objective, in_full=True)
    return f"- {words[0].upper()}{words[1:]}" + (f" · **{one.points} known so far**" if one.points else "")


def _how_it_went(view: View, one: Progress) -> str:
    if len(one.scored) == len(one.tracks) >= len(one.objective.ships) > 0:
        return " (done)"
    ours = [view.ships[track] for track in one.tracks if track in view.ships]
    if ours and not any(ship.status in ("active", "due") for ship in ours):
        return " (done in part)" if one.scored else " (failed)"
    return ""


def _too_slow(view: View) -> list[Line]:
    if view.window != "plot" or not view.field.turns:
        return []
    turns = view.field.turns - view.turn + 1
    late = [
        call(view, ship.id)
        for ship in view.own_fleet
        if not ship.decoy
        and exit_edges(view, ship)
        and not leaves_as_meant(view, ship, [ship.at, ship.motion.ahead(ship.velocity * turns)])
    ]
    warning = f"On this course and speed, {some_of(late, 3)} will not get through in time."
    return [Line(warning, Weight.VITAL + 1)] if late else []


def reminder(view: View) -> list[Line]:
    """One line, however many objectives the side has. The richest come first."""
    if view.result or not view.own_objectives:
        return []
    ranked = sorted(view.own_objectives, key=lambda one: (bool(_how_it_went(view, one)), -one.objective.points))
    tasks = [task_words(one.objective) + _how_it_went(view, one) for one in ranked]
    shown = next((n for n in range(len(tasks), 0, -1) if len("; ".join(tasks[:n])) <= _REMINDER_ROOM), 0)
    rest = [f"{len(tasks) - shown}{' more' if shown else ''} in `/briefing`"] if shown < len(tasks) else []
    text = f"Mission: {'; '.join([*tasks[:shown], *rest])}"
    ends = f" · ends after turn {view.field.turns}" if view.field.turns else ""
    return [*_too_slow(view), Line(small(text + ends), Weight.VITAL)]
