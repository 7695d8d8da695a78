"""F2: embarking, launching, landing and rearming."""

from collections import Counter

from rules.designs.fighter_types import FIGHTER_TYPES
from rules.features.fighters.doctrine import bay_to_land_in
from rules.features.fighters.facts import Landed, LostAboard, Rearming
from rules.features.fighters.orders import Launch
from rules.orders.order import as_ordered
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.setup import Piece
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import procedures
from rules.views.facts import Launched
from rules.views.view import View


def embark(ref: Referee, ship: Ship, piece: Piece) -> None:
    lost = dict(piece.fighters_lost)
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


def lose_aboard(ref: Referee, ship: Ship, bay: str | None = None) -> None:
    """H2: with that bay, or with the ship."""
    for group in ref.state.groups.values():
        if group.carrier == ship.id and group.fighters and not group.flying and bay in (None, group.bay):
            group.fighters = 0
            ref.tell(LostAboard(group.id))


def launch_groups(ref: Referee) -> None:
    state = ref.state
    bays = {(order.unit, bay) for order in ref.written(Launch) for bay in order.bays}
    for key in sorted(state.groups):
        group = state.groups[key]
        if (group.carrier, group.bay) in bays and group.can_launch(state.turn):
            carrier = state.ships[group.carrier]
            group.flying, group.at, carrier.now.flight_deck_used = True, carrier.at, True
            ref.identify(carrier)
            ref.tell(Launched(carrier.id, group.id, group.kind))


def try_landing(ref: Referee, view: View, group: FighterGroup, landings: Counter[str]) -> None:
    """Lands a group that has reached its carrier, if the carrier is steady and a bay can take it."""
    state, carrier = ref.state, ref.state.ships[group.carrier]
    bay = bay_to_land_in(group, carrier, state.groups.values(), landings[carrier.id])
    if not bay or as_ordered(view, carrier, ref.orders_of(carrier.side)).cloaked:
        return
    landings[carrier.id] += 1
    carrier.now.flight_deck_used = True
    group.flying, group.mission, group.attacked = False, None, None
    ref.tell(Landed(group.id))
    if not group.drones:
        _rearm(ref, group, bay)
    for feature in procedures():
        feature.landed(ref, group)


def _rearm(ref: Referee, group: FighterGroup, bay: str) -> None:
    die = ref.dice.roll("rearm", group.id)
    group.bay, group.ready_from = bay, None if die == 1 else ref.state.turn + (1 if die == 6 else 2)
    if group.ready_from:
        group.cef, group.torpedoes_spent = group.full_cef(ref.state.field.rules), False
    ref.tell(Rearming(group.id, die, group.ready_from))
