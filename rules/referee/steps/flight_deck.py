"""F2: launching, landing and rearming."""

from collections import Counter

from rules.advice.missions import bay_to_land_in
from rules.features.cloaks.orders import Cloak
from rules.features.fighters.facts import Landed, Rearming
from rules.features.fighters.orders import Launch
from rules.pieces.fighter_group import FighterGroup
from rules.referee.context import Referee
from rules.referee.steps import detection
from rules.referee.steps.bioships import absorb
from rules.views.facts import Launched


def launch_groups(ref: Referee) -> None:
    state = ref.state
    bays = {(order.unit, bay) for order in ref.written(Launch) for bay in order.bays}
    for key in sorted(state.groups):
        group = state.groups[key]
        if (group.carrier, group.bay) in bays and group.can_launch(state.turn):
            carrier = state.ships[group.carrier]
            group.flying, group.at, carrier.now.flight_deck_used = True, carrier.at, True
            detection.identify(ref, carrier)
            ref.tell(Launched(carrier.id, group.id, group.kind))


def try_landing(ref: Referee, group: FighterGroup, landings: Counter[str]) -> None:
    """Lands a group that has reached its carrier, if the carrier is steady and a bay can take it."""
    state, carrier = ref.state, ref.state.ships[group.carrier]
    bay = bay_to_land_in(group, carrier, state.groups.values(), landings[carrier.id])
    if not bay or ref.written(Cloak, carrier.id):
        return
    landings[carrier.id] += 1
    carrier.now.flight_deck_used = True
    if group.drones:
        ref.tell(Landed(group.id))
        absorb(ref, group)
        return
    die = ref.dice.roll("rearm", group.id)
    group.flying, group.bay, group.mission, group.attacked = False, bay, None, None
    group.ready_from = None if die == 1 else state.turn + (1 if die == 6 else 2)
    if group.ready_from:
        group.cef, group.torpedoes_spent = group.full_cef(state.field.rules), False
    ref.tell(Landed(group.id))
    ref.tell(Rearming(group.id, die, group.ready_from))
