"""What follows a unit's name: each verb is handed to its family."""

from difflib import get_close_matches

from rules.basics.errors import MalformedOrder
from rules.orders import naming
from rules.orders.families import FAMILIES, Order
from rules.orders.families.fighters import Break
from rules.orders.families.moves import read_move
from rules.pieces.ship import Ship
from rules.views.view import View

SHIP_VERBS = {verb: read for family in FAMILIES for verb, read in family.ship_verbs.items()}
GROUP_VERBS = {verb: read for family in FAMILIES for verb, read in family.group_verbs.items()}
_SYSTEM_VERBS = [(kind, read) for family in FAMILIES for kind, read in family.system_verbs.items()]


def _by_system(ship: Ship, verb: str, rest: str) -> Order | None:
    for kind, read in _SYSTEM_VERBS:
        system = naming.system_id(ship.design, verb) if verb.startswith(kind) else None
        if system and (order := read(ship, system, rest)):
            return order
    return None


def read_orders(view: View, unit: str, text: str) -> list[Order]:
    """The order in `text`; two where a `break` is followed by its new mission."""
    verb, _, rest = text.partition(" ")
    if unit in view.groups:
        if verb.rstrip(",") == "break" and rest not in ("", "off"):
            return [Break(unit), *read_orders(view, unit, rest.removeprefix("off "))]
        if verb not in GROUP_VERBS:
            raise MalformedOrder(f"a fighter group can {', '.join(GROUP_VERBS)}")
        return [GROUP_VERBS[verb](view, unit, rest)]
    ship = view.ships[unit]
    if verb in SHIP_VERBS:
        return [SHIP_VERBS[verb](view, ship, rest)]
    if order := _by_system(ship, verb, rest) or read_move(unit, text):
        return [order]
    if verb in GROUP_VERBS:
        raise MalformedOrder(f"{verb} is for fighter groups; a ship moves with P, S, + and -, and shoots with fire")
    if verb in ("speed", "velocity"):
        raise MalformedOrder(f"write the change of velocity, with + or -; {unit} is at {ship.velocity}")
    for word in get_close_matches(verb, [*SHIP_VERBS, "steady"], 1):
        raise MalformedOrder(f'"{text}" is not an order; did you mean {word}?', f"{unit} {word} {rest}")
    raise MalformedOrder(f'"{text}" is not an order' if text else "that names a ship but gives it no order")
