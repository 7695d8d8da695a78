"""A1: ships that join the battle after it has begun."""

from msgspec.structs import replace

from rules.basics.geometry import advance, near
from rules.designs.hits import HULL_DEPTH, Hit
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import failures
from rules.referee.steps.damage import land
from rules.referee.volley import Volley
from rules.views.facts import Arrived, Jolted

JOLT_RADIUS = 6


def bring_in(ref: Referee, turn: int) -> None:
    """Those due for that turn. The ones that fly in come first, so that no id decides who is there to be jolted."""
    state = ref.state
    due = [
        (ship.arrival.by_ftl, key)
        for key, ship in state.ships.items()
        if ship.arrival and ship.arrival.turn == turn and ship.side in state.fighting
    ]
    for by_ftl, key in sorted(due):
        ship = state.ships[key]
        ship.status, ship.arrival = "active", None
        _restart_core_effects(ship, turn - 1)
        if by_ftl:
            _drop_out_of_ftl(ref, ship)
        else:
            ref.tell(Arrived(key, ship.at))


def _restart_core_effects(ship: Ship, turns_missed: int) -> None:
    """Those that it was set up with count from its first turn."""
    if ship.core.bridge_until is not None:
        ship.core.bridge_until += turns_missed
    if ship.core.life_until is not None:
        ship.core.life_until += turns_missed


def _drop_out_of_ftl(ref: Referee, ship: Ship) -> None:
    ref.dice.step = f"arrival {ship.id}"
    field = ref.state.field
    scatter, bearing = ref.dice.roll("scatter", ship.id), ref.dice.roll("bearing", ship.id, sides=12)
    ship.motion = replace(ship.motion, at=advance(ship.at, bearing, scatter))
    lost = not field.holds(ship.at) or field.blocked(ship.at, ship.at)
    ref.tell(Arrived(ship.id, ship.at, scatter, bearing, lost))
    if lost:
        failures.destroy(ref, ship)
    elif not ship.cloaked:
        _jolt(ref, ship)


def _jolt(ref: Referee, newcomer: Ship) -> None:
    others = (ship for ship in ref.ships if ship is not newcomer)
    close = [ship for ship in others if ship.visible and near(ship.at, newcomer.at, JOLT_RADIUS)]
    volley = Volley()
    for ship in [*close, newcomer] if close else ():
        hit = Hit("plain", ref.dice.roll("damage", ship.id), HULL_DEPTH)
        ref.tell(Jolted(ship.id, volley.strike(ship, ship.side, [hit])))
    land(ref, volley)
