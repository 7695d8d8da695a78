"""Before deployment: the fleets take their track ids and roll for sensors (S1 to S3)."""

from collections import Counter

from rules.designs.fighter_types import FIGHTER_TYPES
from rules.designs.hits import beam_total
from rules.mechanics.sensors import pooled_dice
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.setup import Piece, Setup, SideSetup, ship_from, top_start
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.state import Side
from rules.referee.steps import core_systems, detection, failures
from rules.referee.steps.bioships import fail_generators
from rules.referee.steps.pilots import roll_pilots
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
    roll_pilots(ref)
    for side in setup.sides:
        state.sides[side.name].score = _sensor_score(ref, side)
    order = sorted(ref.dice.rank(list(state.sides), "tie"), key=lambda name: state.sides[name].score)
    state.sides = {name: state.sides[name] for name in order}
    state.deploying = order[0]
    ref.tell(Scored(tuple((name, state.sides[name].score) for name in order)))
    for ship in state.ships.values():
        thrust = min(ship.thrust, ship.design.top_thrust)
        ship.max_start = top_start(state.field, thrust, state.sides[ship.side].score, state.sides[order[0]].score)
        if ship.on_table:
            detection.reveal_cloaked_start(ref, ship)


def _commission(ref: Referee, piece: Piece, track: str) -> None:
    ship = ref.state.ships[track] = ship_from(piece, track, ref.state.field)
    _embark(ref, ship, dict(piece.fighters_lost))
    for name in piece.down:
        failures.fail(ref, ship, name)
        core_systems.take_effect(ref, ship, name)
    fail_generators(ship, range(1, ship.rows_lost + 1))


def _embark(ref: Referee, ship: Ship, lost: dict[str, int]) -> None:
    for number, bay in enumerate(ship.design.fitted("bay")):
        if bay.variant:
            strength = ship.design.full_groups[bay.id]
            group = FighterGroup(
                id=ship.id + chr(ord("a") + number),
                side=ship.side,
                carrier=ship.id,
                bay=bay.id,
                kind=bay.variant,
                fighters=strength - lost.get(bay.id, 0),
                full_strength=strength,
                cef=FIGHTER_TYPES[bay.variant].cef * ref.state.field.rules.endurance,
            )
            ref.state.groups[group.id] = group


def _sensor_score(ref: Referee, side: SideSetup) -> int:
    if side.score is not None:
        return side.score
    fleet = [ship for ship in ref.state.ships.values() if ship.side == side.name]
    dice = ref.dice.chains(pooled_dice(fleet, sum(len(ship.working("fc")) for ship in fleet)), "sensor", side.name)
    ref.tell(SensorDice(side.name, dice))
    return beam_total(dice)
