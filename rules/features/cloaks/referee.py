"""Ships vanish just before a turn's first leg, are swept for after fire, and return at the end of a turn."""

from rules.basics.rule_set import TurnStep
from rules.features.cloaks.doctrine import sweep_dice
from rules.features.cloaks.facts import FoundOut, Located, Swept, Vanished
from rules.features.cloaks.model import sweep_number
from rules.features.cloaks.orders import Cloak
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Procedures
from rules.referee.state import Side
from rules.views.facts import Appeared
from rules.views.view import LastKnown


def _vanish(ref: Referee) -> None:
    state = ref.state
    ref.carry_out(Cloak)
    for ship, _ in ref.ordered(Cloak):
        state.cloak_markers[ship.id] = LastKnown(ship.id, ship.side, ship.at, state.move_number - 1, ship.motion)
        ref.tell(Vanished(ship.id))


def reappear(ref: Referee, ship: Ship) -> None:
    # The trail is dropped, since it would show the course flown under cloak.
    ship.cloak.turns, ship.cloak.ready_from, ship.trail = 0, ref.state.turn + 2, ()
    ref.state.cloak_markers.pop(ship.id, None)
    for side in ref.state.sides.values():
        side.last_known.pop(ship.id, None)
    ref.expose(ship)
    ref.tell(Appeared(ship.id))


def _expire(ref: Referee) -> None:
    for ship in ref.ships:
        if ship.cloaked and ship.on_table:
            ship.cloak.turns -= 1
            if not ship.cloaked or not ship.working("cloak"):
                reappear(ref, ship)


def _fail(ref: Referee, ship: Ship, name: str) -> None:
    is_a_cloak = any(cloak.id == name for cloak in ship.design.fitted("cloak"))
    if is_a_cloak and ship.cloaked and ship.on_table and not ship.working("cloak"):
        reappear(ref, ship)


def _locate(ref: Referee, side: Side, ship: Ship, move_number: int) -> None:
    if ship.id not in side.located:
        side.located.append(ship.id)
    side.last_known[ship.id] = LastKnown(ship.id, ship.side, ship.at, move_number)
    ref.tell(Located(side.name, ship.id, ship.at))
    ref.tell(FoundOut(ship.id, side.name))


def _reveal_start(ref: Referee, ship: Ship) -> None:
    for side in ref.state.sides.values():
        if ship.cloaked and side.score > ref.state.sides[ship.side].score:
            _locate(ref, side, ship, 0)


def _lose_track(ref: Referee) -> None:
    for side in ref.state.sides.values():
        side.located = []


def _sweep(ref: Referee) -> None:
    state = ref.state
    for side in state.sides.values():
        fleet = [ship for ship in state.ships.values() if ship.side == side.name]
        number = sweep_dice(fleet, ref.orders_of(side.name))
        if not number:
            continue
        dice = ref.dice.singles(number, "sweep", side.name)
        ref.tell(Swept(side.name, dice))
        for ship in ref.ships:
            needed = sweep_number(side.found_in.get(ship.id), state.turn)
            if ship.cloaked and ship.on_table and ship.side != side.name and max(dice)[0] >= needed:
                side.found_in[ship.id] = state.turn
                _locate(ref, side, ship, state.move_number)


FEATURE = Procedures(
    {TurnStep.DISGUISES: _vanish, TurnStep.SHIPS_MOVE: _lose_track, TurnStep.SWEEPS: _sweep, TurnStep.TIMERS: _expire},
    placed=_reveal_start,
    failed=_fail,
    dice={"sweep": 1},
)
