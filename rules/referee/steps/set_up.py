"""Before deployment: the fleets take their track ids and roll for sensors (S1 to S3)."""

from collections import Counter

from rules.designs.hits import beam_total
from rules.mechanics.sensors import pooled_dice
from rules.pieces.setup import Piece, Setup, SideSetup, ship_from, top_start
from rules.referee.context import Referee
from rules.referee.hooks import procedures
from rules.referee.state import Side
from rules.referee.steps import core_systems, failures
from rules.views.facts import Scored, SensorDice


def set_up_fleets(ref: Referee, setup: Setup) -> None:
    state = ref.state
    for side in setup.sides:
        unplaced = any(piece.at is None for piece in setup.pieces if piece.side == side.name)
        state.sides[side.name] = Side(side.name, 0, side.zone, bool(side.zone) or unplaced)
    numbers: Counter[str] = Counter()
    for piece in sorted(setup.pieces, key=lambda piece: piece.id is None):
        numbers[piece.side] += 1
        _commission(ref, piece, piece.id or ref.new_track(piece.side, numbers[piece.side]))
    for feature in procedures():
        feature.fleets_ready(ref)
    for side in setup.sides:
        state.sides[side.name].score = _sensor_score(ref, side)
    order = sorted(ref.dice.rank(list(state.sides), "tie"), key=lambda name: state.sides[name].score)
    state.sides = {name: state.sides[name] for name in order}
    state.deploying = order[0]
    ref.tell(Scored(tuple((name, state.sides[name].score) for name in order)))
    for ship in state.ships.values():
        thrust = min(ship.thrust, ship.design.top_thrust)
        ship.max_start = top_start(state.field, thrust, state.sides[ship.side].score, state.sides[order[0]].score)
        for feature in procedures() if ship.on_table else ():
            feature.placed(ref, ship)


def _commission(ref: Referee, piece: Piece, track: str) -> None:
    ship = ref.state.ships[track] = ship_from(piece, track, ref.state.field)
    for feature in procedures():
        feature.commissioned(ref, ship, piece)
    for name in piece.down:
        failures.fail(ref, ship, name)
        core_systems.take_effect(ref, ship, name)


def _sensor_score(ref: Referee, side: SideSetup) -> int:
    if side.score is not None:
        return side.score
    fleet = [ship for ship in ref.state.ships.values() if ship.side == side.name]
    dice = ref.dice.chains(pooled_dice(fleet, sum(len(ship.working("fc")) for ship in fleet)), "sensor", side.name)
    ref.tell(SensorDice(side.name, dice))
    return beam_total(dice)
