"""Steps 6 and 7: what attacks which ship, once fighters are allocated and screens have drawn what they can."""

from dataclasses import dataclass

from rules.advice.defence_plan import Attacker, in_dealing_order
from rules.advice.missions import quarry
from rules.basics.geometry import near
from rules.features.fighters.orders import Fly
from rules.mechanics.ordnance import in_strike_range
from rules.orders.families.gunnery import Hold
from rules.pieces.fighter_group import SCREEN_REACH, FighterGroup
from rules.referee.context import Referee
from rules.referee.steps import dogfights
from rules.views.facts import Attack


@dataclass
class Threat(Attacker):
    strength: int = 0
    """A salvo's locked missiles, a bolt's points, or 1 for a missile."""
    kills: int = 0

    @property
    def left(self) -> int:
        return max(0, self.strength - self.kills)


def allocate_fighters(ref: Referee) -> dict[str, str]:
    """The ship that each attacking group goes for."""
    state = ref.state
    for order in ref.written(Fly):
        state.groups[order.unit].mission = order.mission
    holding = {order.unit for order in ref.written(Hold)}
    views = {side: ref.view(side) for side in {group.side for group in state.flying}}
    attacks = {}
    for group in sorted(state.flying, key=lambda group: group.id):
        group.attacked = None
        contact = quarry(views[group.side], group, group.mission)
        if not contact or group.engaged or group.id in holding:
            continue
        if in_strike_range(group.at, contact.at, state.ships[contact.id].stealth):
            attacks[group.id] = contact.id
        elif in_strike_range(group.at, contact.at, contact.stealth):
            ref.tell(Attack(group.id, group.side, "fighters", contact.id, group.at, contact.at, (), 0))
    return attacks


def screens_of(ref: Referee, ship: str, attacks: dict[str, str]) -> list[FighterGroup]:
    """The groups that are on station round the ship and free to defend it."""
    guarded = ref.state.ships[ship]
    return [
        group
        for group in sorted(ref.state.flying, key=lambda group: group.id)
        if (group.riding, group.side) == (ship, guarded.side)
        and near(group.at, guarded.at, SCREEN_REACH)
        and not group.engaged
        and group.id not in attacks
    ]


def draw_off_attackers(ref: Referee, attacks: dict[str, str]) -> None:
    for attacker, ship in list(attacks.items()):
        if screens := screens_of(ref, ship, attacks):
            dogfights.engage(ref, screens[0], ref.state.groups[attacker])
            del attacks[attacker]


def gather(ref: Referee, attacks: dict[str, str]) -> list[Threat]:
    threats = [Threat(group, ref.state.groups[group].side, "group", [ship]) for group, ship in attacks.items()]
    for key, marker in ref.state.ordnance.items():
        targets = [ship for ship in marker.attacking if ref.state.ships[ship].visible]
        if targets or marker.kind == "plasma":
            strength = ref.dice.roll("lock", key) if marker.kind == "salvo" else marker.strength or 1
            threats.append(Threat(key, marker.side, marker.kind, targets, strength))
    return in_dealing_order(threats)
