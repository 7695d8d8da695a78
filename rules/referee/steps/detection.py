"""Identification (S5), cloaks (S9) and sweeps (S10)."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.basics.geometry import near
from rules.features.cloaks.facts import FoundOut, Located, Swept, Vanished
from rules.features.cloaks.orders import Sweep
from rules.mechanics.sensors import area_jammers, identification_range, pooled_dice, signature, size_class
from rules.orders.fire_control import free_controls
from rules.orders.order import of_type
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.referee import fog
from rules.referee.context import Referee
from rules.referee.state import Side
from rules.views.facts import Appeared, Exposed, Identified, LookChanged
from rules.views.view import PUBLIC, LastKnown


def _in_id_order(ref: Referee) -> list[Ship]:
    return [ref.state.ships[key] for key in sorted(ref.state.ships)]


def identify(ref: Referee, ship: Ship, sides: list[str] | None = None) -> None:
    """By those sides, or by all."""
    state = ref.state
    new = [side for side in (state.sides if sides is None else sides) if not fog.knows(state, side, ship)]
    if not new:
        return
    for side in new:
        state.sides[side].identified.append(ship.id)
    for viewer in [*new, PUBLIC] if fog.knows(state, PUBLIC, ship) else new:
        ref.tell(Identified(viewer, ship.id, size_class(ship.design.mass), ship.decoy))
    ref.tell(Exposed(ship.id, tuple(new)))


def scan(ref: Referee) -> None:
    ships = _in_id_order(ref)
    eyes = [(ship, reach) for ship in ships if (reach := identification_range(ship))]
    for target in ships:
        if target.visible and not fog.knows(ref.state, PUBLIC, target):
            close = (ship for ship, reach in eyes if near(ship.at, target.at, reach))
            seeing = {ship.side for ship in close if not ref.state.field.blocked(ship.at, target.at)}
            identify(ref, target, [side for side in ref.state.sides if side in seeing])


@contextmanager
def noting_changed_looks(ref: Referee) -> Iterator[None]:
    """Tells those who have not identified a contact when its signature is no longer what it was."""

    def looks() -> dict[str, str | None]:
        ships = _in_id_order(ref)
        jammers = area_jammers(ships)
        return {ship.id: signature(ship, jammers) for ship in ships if ship.visible}

    before = looks()
    yield
    for key, size in looks().items():
        if before.get(key, size) != size:
            for viewer in fog.viewers(ref.state):
                if not fog.knows(ref.state, viewer, ref.state.ships[key]):
                    ref.tell(LookChanged(viewer, key, size))


def vanish(ref: Referee, ship: Ship, turns: int) -> None:
    state = ref.state
    ship.cloak.turns = turns
    state.cloak_markers[ship.id] = LastKnown(ship.id, ship.side, ship.at, state.half_turn - 1, ship.motion)
    ref.tell(Vanished(ship.id))


def reappear(ref: Referee, ship: Ship) -> None:
    # The trail is dropped, since it would show the course flown under cloak.
    ship.cloak.turns, ship.cloak.ready_from, ship.trail = 0, ref.state.turn + 2, ()
    ref.state.cloak_markers.pop(ship.id, None)
    for side in ref.state.sides.values():
        side.last_known.pop(ship.id, None)
    ref.tell(Appeared(ship.id))


def run_down_cloaks(ref: Referee) -> None:
    for ship in _in_id_order(ref):
        if ship.cloaked and ship.on_table:
            ship.cloak.turns -= 1
            if not ship.cloaked or not ship.working("cloak"):
                reappear(ref, ship)


def _locate(ref: Referee, side: Side, ship: Ship, half_turn: int) -> None:
    if ship.id not in side.located:
        side.located.append(ship.id)
    side.last_known[ship.id] = LastKnown(ship.id, ship.side, ship.at, half_turn)
    ref.tell(Located(side.name, ship.id, ship.at))
    ref.tell(FoundOut(ship.id, side.name))


def reveal_cloaked_start(ref: Referee, ship: Ship) -> None:
    for side in ref.state.sides.values():
        if ship.cloaked and side.score > ref.state.sides[ship.side].score:
            _locate(ref, side, ship, 0)


def sweep(ref: Referee) -> None:
    state = ref.state
    for side in state.sides.values():
        orders = ref.orders.get(side.name, ())
        able = [ship for ship in state.ships.values() if ship.side == side.name and ship.may(Act.SWEEP)]
        # Where fire controls have failed since it was ordered, the sweep goes short before the guns do.
        controls = sum(
            max(0, order.fire_controls + min(0, free_controls(ship, orders)))
            for ship in able
            for order in of_type(orders, Sweep, ship.id)
        )
        number = pooled_dice([ship for ship in able if ship.standing.sweep], controls)
        if not number:
            continue
        dice = ref.dice.singles(number, "sweep", side.name)
        ref.tell(Swept(side.name, dice))
        for ship in _in_id_order(ref):
            warm = side.found_in.get(ship.id, -1) >= state.turn - 1
            if ship.cloaked and ship.on_table and ship.side != side.name and max(dice)[0] >= 6 - warm:
                side.found_in[ship.id] = state.turn
                _locate(ref, side, ship, state.half_turn)
