"""What follows a unit's name: one reader for each verb."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial

from rules.basics.errors import MalformedOrder
from rules.designs.system import CORE_SYSTEMS
from rules.mechanics.ordnance import OrdnanceKind
from rules.orders import model as o
from rules.orders import naming
from rules.orders.phrases import read_course, read_deployment, read_move, read_point
from rules.pieces.fighter_group import Mission, Task
from rules.pieces.ship import STEADY, Ship
from rules.views.view import View

ShipVerb = Callable[[View, Ship, str], o.Order]
GroupVerb = Callable[[View, str, str], o.Order]

_EVERY_GROUP = ("all", "fighters", "all fighters")


def _number(text: str, meaning: str, default: int | None = None) -> int:
    if not text and default is not None:
        return default
    if not re.fullmatch(r"[0-9]{1,4}", text):
        raise MalformedOrder(f"that needs {meaning}")
    return int(text)


def _nothing_more(text: str, order: o.Order) -> o.Order:
    if text:
        raise MalformedOrder(f'"{text}" does not belong in that order; put each order on its own line')
    return order


def _switch(text: str) -> bool:
    if text not in ("", "on", "off"):
        raise MalformedOrder("that is either on or off")
    return text != "off"


def _weapons_and_aim(view: View, ship: Ship, text: str, link: str) -> tuple[tuple[str, ...], str]:
    """Splits `beam1 beam2 at B1`, where the linking word may be left out."""
    before, linked, after = f" {text} ".partition(f" {link} ")
    if linked and '"' not in before and not naming.lookup(view, text, view.contacts):
        weapons, aim = naming.system_ids(ship.design, before), after.strip()
    else:
        words = text.split()
        named = 0
        while named < len(words) and words[named].rstrip(",") in ship.design.by_id:
            named += 1
        weapons, aim = naming.system_ids(ship.design, " ".join(words[:named])), " ".join(words[named:])
    if not aim:
        raise MalformedOrder("that needs a target")
    return weapons, aim


def _target_and_system(view: View, text: str) -> tuple[str, str | None]:
    name, marked, system = text.rpartition(" system ")
    if not marked or naming.lookup(view, text, view.contacts):
        return naming.enemy(view, text), None
    target = naming.enemy(view, name)
    known = view.contacts[target].known if target in view.contacts else None
    return target, (known and naming.system_id(known.design, system)) or system


def _fire(view: View, ship: Ship, text: str) -> o.Order:
    weapons, aim = _weapons_and_aim(view, ship, text, "at")
    target, system = _target_and_system(view, aim)
    return o.Fire(ship.id, target, weapons, system)


def _defend(view: View, ship: Ship, text: str) -> o.Order:
    weapons, threat = _weapons_and_aim(view, ship, text, "against")
    return o.Defend(ship.id, naming.enemy(view, threat), weapons)


def _place(kind: OrdnanceKind, view: View, ship: Ship, text: str) -> o.Order:
    launchers, aim = _weapons_and_aim(view, ship, text, "at")
    if len(launchers) > 1:
        raise MalformedOrder(f"each {kind} takes an order of its own")
    launcher = "".join(launchers)
    if point := read_point(aim):
        return o.Place(ship.id, kind, launcher, at=point)
    target, system = _target_and_system(view, aim)
    return o.Place(ship.id, kind, launcher, target=target, system=system)


def _repair(_: View, ship: Ship, text: str) -> o.Order:
    name, _space, parties = text.partition(" ")
    systems = naming.system_ids(ship.design, name)
    if len(systems) != 1:
        raise MalformedOrder("a repair names one system")
    return o.Repair(ship.id, systems[0], _number(parties, "a number of parties, 1 to 3") if parties else None)


def _emergency(_: View, ship: Ship, text: str) -> o.Order:
    crew, _space, names = text.partition(" ")
    systems = naming.system_ids(ship.design, names)
    if any(system not in CORE_SYSTEMS for system in systems):
        raise MalformedOrder(f"an emergency repair is for core systems: {', '.join(CORE_SYSTEMS)}")
    return o.Emergency(ship.id, 0 if crew == "off" else _number(crew, "a number of crew, 1 to 3, or off"), systems)


def _dump(_: View, ship: Ship, text: str) -> o.Order:
    if text.startswith("auto") or text == "off":
        return o.AutoDump(ship.id, _switch(text.removeprefix("auto").strip()))
    return _nothing_more(text, o.Dump(ship.id))


def _by_system(ship: Ship, system: str, text: str) -> o.Order | None:
    """The orders that start with a system: a decoy's deployment or launch, and a pulser's setting."""
    if system.startswith("pulser"):
        if text not in ("l", "m", "c", "long", "medium", "close"):
            raise MalformedOrder("a pulser is set to L, M or C")
        return o.Tune(ship.id, system, text[0])
    if not system.startswith("decoy"):
        return None
    if text.startswith("deploy"):
        return read_deployment(ship.id, text.removeprefix("deploy").strip(), system)
    return o.ReleaseDecoy(ship.id, system, read_course(text) if text else STEADY)


SHIP_VERBS: dict[str, ShipVerb] = {
    "deploy": lambda _, ship, text: read_deployment(ship.id, text),
    "next": lambda _, ship, text: o.Next(ship.id, read_course(text)),
    "cloak": lambda _, ship, text: o.Cloak(ship.id, _number(text, "a number of turns, 1 to 3")),
    "shroud": lambda _, ship, text: _nothing_more(text, o.Shroud(ship.id)),
    "salvo": partial(_place, "salvo"),
    "plasma": partial(_place, "plasma"),
    "missile": partial(_place, "missile"),
    "launch": lambda _, ship, text: o.Launch(
        ship.id, () if text in _EVERY_GROUP else naming.system_ids(ship.design, text)
    ),
    "fire": _fire,
    "shoot": _fire,
    "hold": lambda _, ship, text: _nothing_more(text.removeprefix("fire"), o.Hold(ship.id)),
    "defend": _defend,
    "sweep": lambda _, ship, text: o.Sweep(ship.id, _number(text, "a number of fire controls", 0)),
    "repair": _repair,
    "dump": _dump,
    "emergency": _emergency,
    "auto": lambda _, ship, text: o.AutoFire(ship.id, _switch(text)),
    "clear": lambda _, ship, text: _nothing_more(text, o.Clear(ship.id)),
}


def _mission_against(task: Task, view: View, group: str, text: str) -> o.Order:
    if not text:
        raise MalformedOrder(f"{task} needs a target")
    return o.Fly(group, Mission(task, naming.own_ship(view, text) if task == "screen" else naming.enemy(view, text)))


def _move_to(_: View, group: str, text: str) -> o.Order:
    if not (point := read_point(text.removeprefix("to "))):
        raise MalformedOrder("a group moves to a point, such as 30,42")
    return o.Fly(group, Mission("move", at=point))


GROUP_VERBS: dict[str, GroupVerb] = {
    "attack": partial(_mission_against, "attack"),
    "screen": partial(_mission_against, "screen"),
    "intercept": partial(_mission_against, "intercept"),
    "move": _move_to,
    "maintain": lambda _, group, text: _nothing_more(text, o.Fly(group, Mission("maintain"))),
    "land": lambda _, group, text: _nothing_more(text, o.Fly(group, Mission("land"))),
    "break": lambda _, group, text: _nothing_more(text.removeprefix("off"), o.Break(group)),
    "hold": lambda _, group, text: _nothing_more(text, o.Hold(group)),
    "clear": lambda _, group, text: _nothing_more(text, o.Clear(group)),
}


def read_orders(view: View, unit: str, text: str) -> list[o.Order]:
    """The order in `text`; two where a `break` is followed by its new mission."""
    verb, _, rest = text.partition(" ")
    if unit in view.groups:
        if verb.rstrip(",") == "break" and rest not in ("", "off"):
            return [o.Break(unit), *read_orders(view, unit, rest.removeprefix("off "))]
        if verb not in GROUP_VERBS:
            raise MalformedOrder(f"a fighter group can {', '.join(GROUP_VERBS)}")
        return [GROUP_VERBS[verb](view, unit, rest)]
    ship = view.ships[unit]
    if verb in SHIP_VERBS:
        return [SHIP_VERBS[verb](view, ship, rest)]
    system = naming.system_id(ship.design, verb) if verb.startswith(("decoy", "pulser")) else None
    if order := _by_system(ship, system, rest) if system else read_move(unit, text):
        return [order]
    if verb in GROUP_VERBS:
        raise MalformedOrder(f"{verb} is for fighter groups; a ship moves with P, S, + and -, and shoots with fire")
    if verb in ("speed", "velocity"):
        raise MalformedOrder(f"write the change of velocity, with + or -; {unit} is at {ship.velocity}")
    for word in get_close_matches(verb, [*SHIP_VERBS, "steady"], 1):
        raise MalformedOrder(f'"{text}" is not an order; did you mean {word}?', f"{unit} {word} {rest}")
    raise MalformedOrder(f'"{text}" is not an order' if text else "that names a ship but gives it no order")
