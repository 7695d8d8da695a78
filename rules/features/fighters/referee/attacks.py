"""F4: which ship each group goes for, what its screen stops, and the strike of those that get through."""

from collections.abc import Collection
from itertools import cycle

from rules.basics.geometry import divide_up, near
from rules.designs.defence import LIGHT_BEAM
from rules.doctrine.defence_plan import Threat
from rules.features.fighters.doctrine import quarry
from rules.features.fighters.facts import Morale
from rules.features.fighters.model import average_fighter, fighter_hits
from rules.features.fighters.orders import Fly
from rules.features.fighters.referee.dogfights import engage, fight
from rules.features.fighters.referee.pilots import show_pilots
from rules.mechanics.ordnance import in_strike_range
from rules.mechanics.shots import Blow
from rules.orders.families.gunnery import Hold
from rules.pieces.fighter_group import SCREEN_REACH, FighterGroup
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps.groups import lose_fighters
from rules.referee.steps.point_defence import roll_defence
from rules.views.facts import Attack, Defended


def _allocate(ref: Referee) -> dict[str, str]:
    """The ship that each attacking group goes for."""
    state = ref.state
    for order in ref.written(Fly):
        state.groups[order.unit].mission = order.mission
    holding = {order.unit for order in ref.written(Hold)}
    views = {side: ref.view(side) for side in {group.side for group in state.flying}}
    attacks = {}
    for group in ref.flying:
        group.attacked = None
        contact = quarry(views[group.side], group, group.mission)
        if not contact or group.engaged or group.id in holding:
            continue
        if in_strike_range(group.at, contact.at, state.ships[contact.id].stealth):
            attacks[group.id] = contact.id
        elif in_strike_range(group.at, contact.at, contact.stealth):
            ref.tell(Attack(group.id, group.side, "fighters", contact.id, group.at, contact.at, (), 0))
    return attacks


def _screens_of(ref: Referee, ship: str, attacks: Collection[str]) -> list[FighterGroup]:
    """The groups that are on station round the ship and free to defend it."""
    guarded = ref.state.ships[ship]
    return [
        group
        for group in ref.flying
        if (group.riding, group.side) == (ship, guarded.side)
        and near(group.at, guarded.at, SCREEN_REACH)
        and not group.engaged
        and group.id not in attacks
    ]


def pick_ships(ref: Referee) -> None:
    attacks = _allocate(ref)
    for attacker, ship in list(attacks.items()):
        if screens := _screens_of(ref, ship, attacks):
            engage(ref, screens[0], ref.state.groups[attacker])
            del attacks[attacker]
    ref.threats += [Threat(group, ref.state.groups[group].side, "group", [ship]) for group, ship in attacks.items()]


def _attackers(ref: Referee) -> list[tuple[FighterGroup, Threat]]:
    return [(ref.state.groups[threat.id], threat) for threat in ref.threats if threat.kind == "group"]


def fight_and_screen(ref: Referee) -> None:
    """A screen that is in a dogfight stops no ordnance, even if it wins."""
    attacking = {group.id for group, _ in _attackers(ref)}
    threatened = sorted({ship for threat in ref.threats for ship in threat.targets})
    screens = {ship: _screens_of(ref, ship, attacking) for ship in threatened}
    fight(ref)
    for ship, groups in screens.items():
        _screens_fire(ref, ship, groups)


def _screens_fire(ref: Referee, ship: str, screens: list[FighterGroup]) -> None:
    missiles = [threat for threat in ref.threats if ship in threat.targets and threat.kind in ("salvo", "missile")]
    for group, threat in zip(screens, cycle(missiles)):
        bonus = group.type.fighter_bonus
        shots = [roll_defence(ref, LIGHT_BEAM, threat, (group.id, n), bonus) for n in range(group.fighters)]
        kills = min(threat.left, sum(killed for _, killed in shots))
        threat.kills += kills
        ref.tell(Defended(group.id, "fighters", threat.id, tuple(dice for dice, _ in shots), kills))
        lose_fighters(ref, group, ref.dice.singles(kills, "effect", group.id).count((6,)))


def take_losses(ref: Referee) -> None:
    for group, threat in _attackers(ref):
        lose_fighters(ref, group, divide_up(threat.kills, ref.state.field.rules.hits_to_down_a_fighter))


def strike_ships(ref: Referee) -> None:
    for group, threat in _attackers(ref):
        if group.fighters:
            _strike(ref, group, ref.state.ships[threat.targets[0]])


def _strike(ref: Referee, group: FighterGroup, target: Ship) -> None:
    show_pilots(ref, group)
    average = average_fighter(group.type, target.screen) * group.dice
    tested = (group.fighters < group.full_strength and not group.drones) or group.pilots == "turkey"
    holding = [face for face in range(1, 7) if not tested or face + group.morale_modifier <= group.fighters]
    ref.expect(Blow(group.id, "fighters", target.id, average * len(holding) / 6))
    if tested:
        die = ref.dice.roll("morale", group.id)
        ref.tell(Morale(group.id, die, die in holding, group.morale_modifier))
        if die not in holding:
            return
    group.cef -= 1
    group.attacked = target.id
    if group.type.torpedoes:
        group.torpedoes_spent = True
        dice = ref.dice.singles(group.dice, "hit", group.id, target.id)
    else:
        dice = ref.dice.chains(group.dice, "beam", group.id, target.id)
    damage = ref.volley.strike(target, group.side, fighter_hits(group.type, dice, target.screen), average)
    ref.tell(Attack(group.id, group.side, "fighters", target.id, group.at, target.at, dice, damage))
