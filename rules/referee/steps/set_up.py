"""S1 to S3 and A1: how ships come into a battle. They take their ids, roll for sensors, and deploy or arrive."""

from collections import Counter

from msgspec.structs import replace

from rules.basics.geometry import advance, near
from rules.designs.weapon import HULL_DEPTH, Hit, beam_total
from rules.mechanics.sensors import pooled_dice
from rules.orders.families.deployment import Deploy, Tune, deployments
from rules.pieces.setup import Setup, SideSetup, new_decoy, ship_from, top_start
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import procedures
from rules.referee.state import Side
from rules.referee.steps import damage
from rules.referee.volley import Volley
from rules.views.facts import Arrived, Deployed, Jolted, Scored, SensorDice

JOLT_RADIUS = 6


def set_up_fleets(ref: Referee, setup: Setup) -> None:
    state, setup = ref.state, setup.under(setup.field.rule_choice)
    state.fixed_initiative, state.objectives = setup.initiative, setup.objectives
    state.given_ids = tuple(piece.id for piece in setup.pieces if piece.id)
    for side in setup.sides:
        unplaced = any(piece.at is None for piece in setup.pieces if piece.side == side.name)
        state.sides[side.name] = Side(side.name, 0, side.zone, bool(side.zone) or unplaced)
    numbers: Counter[str] = Counter()
    for piece in sorted(setup.pieces, key=lambda piece: piece.id is None):
        numbers[piece.side] += 1
        track = piece.id or ref.new_track(piece.side, numbers[piece.side])
        ship = state.ships[track] = ship_from(piece, track, state.field)
        ref.expose(ship)
        for feature in procedures():
            feature.commissioned(ref, ship, piece)
        for name in piece.down:
            damage.fail(ref, ship, name)
            damage.take_effect(ref, ship, name)
    for feature in procedures():
        feature.fleets_ready(ref)
    for side in setup.sides if state.field.has_sensors else ():
        state.sides[side.name].score = _sensor_score(ref, side)
    order = sorted(ref.dice.rank(list(state.sides), "tie"), key=lambda name: state.sides[name].score)
    state.sides = {name: state.sides[name] for name in order}
    state.deploying = order[0]
    if state.field.has_sensors:
        ref.tell(Scored(tuple((name, state.sides[name].score) for name in order)))
    for ship in state.ships.values():
        thrust = min(ship.thrust, ship.design.top_thrust)
        ship.max_start = top_start(state.field, thrust, state.sides[ship.side].score, state.sides[order[0]].score)
        for feature in procedures() if ship.on_table else ():
            feature.placed(ref, ship)


def _sensor_score(ref: Referee, side: SideSetup) -> int:
    if side.score is not None:
        return side.score
    fleet = [ship for ship in ref.state.ships.values() if ship.side == side.name]
    dice = ref.dice.chains(pooled_dice(fleet, sum(len(ship.working("fc")) for ship in fleet)), "sensor", side.name)
    ref.tell(SensorDice(side.name, dice))
    return beam_total(dice)


def deploy(ref: Referee, side: str) -> None:
    state = ref.state
    for order in ref.written(Tune):
        ship = state.ships[order.unit]
        tuned = (replace(s, variant=order.setting) if s.id == order.system else s for s in ship.design.systems)
        ship.design = replace(ship.design, systems=tuple(tuned))
    for unit, placement in deployments(ref.view(side), ref.orders_of(side)).items():
        _put(ref, state.ships[unit], placement)
    for placement in ref.written(Deploy):
        if placement.decoy:
            _put(ref, unstow_decoy(ref, state.ships[placement.unit], placement.decoy), placement)
    ref.tell(Deployed(side))


def unstow_decoy(ref: Referee, ship: Ship, system: str) -> Ship:
    ship.spend(system)
    track = ref.new_track(ship.side, ship.id, system)
    decoy = ref.state.ships[track] = new_decoy(track, ship.side, ship.design.by_id[system].size, ref.state.field)
    decoy.motion = ship.motion
    return decoy


def _put(ref: Referee, ship: Ship, order: Deploy) -> None:
    ship.motion, ship.placed = order.motion, True
    ship.cloak.turns = order.cloaked or ship.cloak.turns
    ref.expose(ship)
    for feature in procedures():
        feature.placed(ref, ship)


def bring_in(ref: Referee, turn: int) -> None:
    """Those due for that turn. The ones that fly in come first, so that no id decides who is there to be jolted."""
    state = ref.state
    arrivals = {key: ship.arrival for key, ship in state.ships.items() if ship.arrival and ship.side in state.fighting}
    due = [(arrival.by_ftl, key) for key, arrival in arrivals.items() if arrival.turn == turn]
    for by_ftl, key in sorted(due):
        ship = state.ships[key]
        ship.status, ship.arrival = "active", None
        ref.expose(ship)
        # The core effects that it was set up with count from its first turn.
        if ship.core.bridge_until is not None:
            ship.core.bridge_until += turn - 1
        if ship.core.life_until is not None:
            ship.core.life_until += turn - 1
        if by_ftl:
            _drop_out_of_ftl(ref, ship)
        else:
            ref.tell(Arrived(key, ship.at))


def _drop_out_of_ftl(ref: Referee, ship: Ship) -> None:
    ref.dice.step = f"arrival {ship.id}"
    field = ref.state.field
    scatter, bearing = ref.dice.roll("scatter", ship.id), ref.dice.roll("bearing", ship.id, sides=12)
    ship.motion = replace(ship.motion, at=advance(ship.at, bearing, scatter))
    lost = not field.holds(ship.at) or field.blocked(ship.at, ship.at)
    ref.tell(Arrived(ship.id, ship.at, scatter, bearing, lost))
    if lost:
        damage.destroy(ref, ship)
    elif not ship.cloaked:
        _jolt(ref, ship)


def _jolt(ref: Referee, newcomer: Ship) -> None:
    others = (ship for ship in ref.ships if ship is not newcomer)
    close = [ship for ship in others if ship.visible and near(ship.at, newcomer.at, JOLT_RADIUS)]
    volley = Volley()
    for ship in [*close, newcomer] if close else ():
        hit = Hit("plain", ref.dice.roll("damage", ship.id), HULL_DEPTH)
        ref.tell(Jolted(ship.id, volley.strike(ship, ship.side, [hit])))
    damage.land(ref, volley)
