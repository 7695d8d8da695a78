"""S2: one side deploys."""

from msgspec.structs import replace

from rules.orders.formation import deployments
from rules.orders.model import Deploy, Tune
from rules.pieces.setup import new_decoy
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import detection
from rules.views.facts import Deployed


def deploy(ref: Referee, side: str) -> None:
    state = ref.state
    for order in ref.written(Tune):
        ship = state.ships[order.unit]
        tuned = (replace(s, variant=order.setting) if s.id == order.system else s for s in ship.design.systems)
        ship.design = replace(ship.design, systems=tuple(tuned))
    for unit, placement in deployments(ref.view(side), ref.orders.get(side, ())).items():
        _put(ref, state.ships[unit], placement)
    for placement in ref.written(Deploy):
        if placement.decoy:
            _put(ref, unstow_decoy(ref, state.ships[placement.unit], placement.decoy), placement)
    ref.tell(Deployed(side))


def unstow_decoy(ref: Referee, ship: Ship, system: str) -> Ship:
    ship.spend(system)
    track = ref.new_track(ship.side, ship.id, system)
    decoy = ref.state.ships[track] = new_decoy(track, ship.side, ship.design.by_id[system].size, ref.state.field)
    decoy.at, decoy.heading, decoy.velocity = ship.at, ship.heading, ship.velocity
    return decoy


def _put(ref: Referee, ship: Ship, order: Deploy) -> None:
    assert order.at is not None and order.heading is not None and order.velocity is not None
    ship.at, ship.heading, ship.velocity, ship.placed = order.at, order.heading, order.velocity, True
    ship.cloak_turns = order.cloaked or ship.cloak_turns
    detection.reveal_cloaked_start(ref, ship)
