"""S2: one side deploys."""

from msgspec.structs import replace

from rules.orders.families.deployment import Deploy, Tune, deployments
from rules.pieces.setup import new_decoy
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import procedures
from rules.views.facts import Deployed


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
    for feature in procedures():
        feature.placed(ref, ship)
