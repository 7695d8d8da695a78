"""A finished battle in a page of CommonMark, with a few maps, to paste in a forum."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from bot.display.message import MapPicture
from bot.display.replay.half_turns import HalfTurn, half_turns
from bot.display.replay.telling import OLDER_RULES
from bot.display.replay.turning_points import TurningPoint, turning_points
from bot.display.text import scores
from bot.display.text.careers import career_lines, careers
from bot.display.text.credit import of_kind
from bot.display.text.markup import escape
from bot.display.text.rule_sets import rules_name
from bot.display.text.words import a, all_marked, applying, marked_side, outcome, several, side_name
from rules.basics.text import count, listed
from rules.designs.pricing import points
from rules.mechanics.ship_class import ship_class
from rules.pieces.ship import Ship
from rules.viewed_step import ViewedStep
from rules.views.facts import Destroyed
from rules.views.listing import Fact
from rules.views.view import LIFTED, PUBLIC, View

_MOST_MAPS, _MOST_NAMED = 4, 8
_PIPS = re.compile(r" [▰▱]+$")


class WriteUp(NamedTuple):
    text: str
    maps: dict[str, MapPicture]
    """By the file names that the text gives them."""


def _class_of(ship: Ship) -> str:
    """A stand-in has no name, nor any true design, unless it was identified while it was in sight."""
    return ship_class(ship.design) if ship.name else "ship"


def _named(view: View, ship: Ship) -> Ship:
    return ship if ship.name else replace(ship, design=replace(ship.design, name=view.names.get(ship.id, ship.id)))


def _force(view: View, side: str, ships: Sequence[Ship]) -> str:
    theirs = [ship for ship in ships if ship.side == side]
    known = sorted((ship for ship in theirs if ship.id in view.names), key=lambda ship: -ship.design.mass)
    classes = Counter(map(_class_of, known))
    parts = [several(number, name) if number > 1 else a(name) for name, number in classes.items()]
    if unknown := len(theirs) - len(known):
        parts.append(f"{count(unknown, 'contact')} never identified")
    price = f" ({sum(points(ship.design) for ship in known)} points)" if view.viewer in (side, LIFTED) else ""
    return f"- **{marked_side(side)}**: {listed(parts) or 'never seen'}{price}"


def _setting(view: View, ships: Sequence[Ship], sides: Sequence[str]) -> Iterator[str]:
    field = view.field
    extras = applying({"vector movement": field.is_vector, f"up to {count(field.turns or 0, 'turn')}": field.turns})
    whose = {LIFTED: "", PUBLIC: " Told as spectators saw it."}.get(view.viewer)
    whose = f" Told as {side_name(view.viewer)} saw it." if whose is None else whose
    yield f"Rules: {', '.join([rules_name(field.rule_choice), *extras])}.{whose}"
    yield "\n".join(_force(view, side, ships) for side in sides)
    if view.objectives:
        yield "Objectives:"
        yield "\n".join(scores.by_side([one.objective for one in view.objectives], sides, ()))


def _score(half: HalfTurn, sides: Sequence[str]) -> str:
    known = half.scores
    if not any(round(one.points) for one in known.values()):
        return ""
    is_withheld = half.ended.result and not half.has_final_scores
    lead = "Score" if scores.is_whole(known) and not is_withheld else "Known score"
    lead = "Estimated score" if half.has_estimated_scores else lead
    return f"{lead}: {scores.figures({side: known[side] for side in sides}, marked_side)}."


def _mission_scores(half: HalfTurn) -> Iterator[str]:
    for side in half.sides:
        for item in scores.mission_items(half.ended.objectives, side, half.turns_unopposed):
            yield f"- {marked_side(side)} has {item.points:.0f} for its mission to {item.words}."


def _heading(point: TurningPoint) -> str:
    return ": ".join(filter(None, [point.half.title, ", and ".join(point.labels)]))


def _events(point: TurningPoint) -> Iterator[str]:
    yield from (_PIPS.sub("", line.text) for line in point.lines)
    if point.also_lost:
        yield f"Also lost by then: {all_marked(point.half.ended, point.also_lost, _MOST_NAMED)}."


def _mapped(told: Sequence[TurningPoint]) -> list[HalfTurn]:
    """The end, and those that matter most since the deployment, which has a map of its own."""
    earlier, end = [point for point in told[:-1] if point.half.move], told[-1]
    best = sorted(earlier, key=lambda point: -len(point.labels) - point.losses)[: _MOST_MAPS - 2]
    return [point.half for point in (*best, end)]


def _drawn(half: HalfTurn, told: Sequence[TurningPoint]) -> list[Fact]:
    """The last map has the last wrecks, however long ago they were made."""
    drawn = [fact for fact in half.facts if fact.is_drawn]
    wrecks = (of_kind(point.half.facts, Destroyed) for point in reversed(told) if half.ended.result)
    return [*drawn, *(wreck for wreck in next(filter(None, wrecks), []) if wreck not in drawn)]


def _fates(view: View, steps: Sequence[ViewedStep], ships: Sequence[Ship], sides: Sequence[str]) -> Iterator[str]:
    fleets = careers((_named(view, ship) for ship in ships), [(step.occasion, step.facts) for step in steps])
    for side in sides:
        # Of a contact that was never identified, only an end that was seen can be told.
        if told := [one for one in fleets.get(side, []) if one.ship.id in view.names or one.fate]:
            yield f"### {marked_side(side)}"
            yield "\n".join(career_lines(told))


def _as_commonmark(text: str) -> str:
    """Names are escaped for Discord already, which has no character references."""
    return re.sub(r"&(?=\\?#?\w+;)", r"\\&", text)


def write_up(title: str, stem: str, seen: Iterable[ViewedStep], ships: Sequence[Ship]) -> WriteUp:
    """From one viewer's steps, and the ships as that viewer last saw them. `stem` starts the names of the maps."""
    steps = list(seen)
    view = steps[-1].after
    assert view.result
    ships = [ship for ship in ships if not ship.decoy and view.names.get(ship.id) != "decoy"]
    halves = [one[view.viewer] for one in half_turns({view.viewer: steps})]
    told, sides = turning_points(halves), halves[-1].sides
    mapped = _mapped(told)
    maps: dict[str, MapPicture] = {}

    def picture(half: HalfTurn, caption: str) -> str:
        name = f"{stem}-map-{len(maps) + 1}.png"
        maps[name] = MapPicture(f"{title} · {half.title}", half.ended, facts=_drawn(half, told))
        return f"![Map: {caption}]({quote(name)})"

    when = f", in turn {move.turn}" if (move := halves[-1].move) else ""
    verdict = f"**{outcome(view.result)}**{when}. {_score(halves[-1], sides)}".rstrip()
    blocks = [f"# {escape(title)}", verdict, *_setting(view, ships, sides), picture(halves[0], "the fleets deployed")]
    earned: list[str] = []
    for point in told:
        blocks.append(f"## {_heading(point)}")
        blocks.append("\n".join(f"- {line}" for line in _events(point)))
        blocks.append(verdict if point is told[-1] else _score(point.half, sides))
        told_before, earned = earned, list(_mission_scores(point.half))
        blocks.append("\n".join(line for line in earned if line not in told_before))
        if any(point.half is half for half in mapped):
            blocks.append(picture(point.half, point.half.title))
    blocks += ["## The ships", *_fates(view, steps, ships, sides)]
    blocks += [OLDER_RULES] if halves[-1].is_reconstructed else []
    return WriteUp(_as_commonmark("\n\n".join(filter(None, blocks))) + "\n", maps)
