"""Step 7: point defence (O3, O4), by ships and by the fighters that screen them."""

from itertools import cycle

from rules.advice.auto_fire import WeaponsUsed
from rules.advice.defence_plan import defence_plan, friends_under
from rules.basics.dice import Chain
from rules.designs.defence import LIGHT_BEAM, Defence
from rules.designs.hits import Hit
from rules.designs.notation import type_name
from rules.designs.system import System
from rules.mechanics.weapons import defenders
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import detection
from rules.referee.steps.damage import Volley
from rules.referee.steps.dogfights import lose_fighters
from rules.referee.steps.threats import Threat
from rules.views.facts import Attack, Defended
from rules.views.view import View


def point_defence(
    ref: Referee, threats: list[Threat], screens: dict[str, list[FighterGroup]], volley: Volley
) -> WeaponsUsed:
    """Returns the weapons that have fired."""
    if not threats:
        return set()
    ships = [ref.state.ships[key] for key in sorted(ref.state.ships)]
    views = {side: ref.view(side) for side in ref.state.sides}
    for ship in ships:
        _screens_fire(ref, ship, threats, screens.get(ship.id, []))
    fired = set()
    for ship in ships:
        view, able = views[ship.side], defenders(ship)
        for weapon, threat in defence_plan(view, ship, threats, ref.orders.get(ship.side, ())):
            _defend(ref, view, ship, weapon, able[weapon], threat, volley)
            fired.add((ship.id, weapon.id))
    return fired


def _screens_fire(ref: Referee, ship: Ship, threats: list[Threat], screens: list[FighterGroup]) -> None:
    missiles = [threat for threat in threats if ship.id in threat.targets and threat.kind in ("salvo", "missile")]
    for group, threat in zip(screens, cycle(missiles)):
        shots = [_shot(ref, LIGHT_BEAM, threat, (group.id, n), group.type.fighter_bonus) for n in range(group.fighters)]
        kills = min(threat.left, sum(killed for _, killed in shots))
        threat.kills += kills
        ref.tell(Defended(group.id, "fighters", threat.id, tuple(dice for dice, _ in shots), kills))
        lose_fighters(ref, group, ref.dice.singles(kills, "effect", group.id).count((6,)))


def _defend(
    ref: Referee, view: View, ship: Ship, weapon: System, defence: Defence, threat: Threat, volley: Volley
) -> None:
    detection.identify(ref, ship)
    ship.spend(weapon.id)
    dice, kills = _shot(ref, defence, threat, (ship.id, weapon.id))
    threat.kills += kills
    ref.tell(Defended(ship.id, type_name(weapon), threat.id, (dice,), kills))
    if ship.id not in threat.targets and dice[0] == defence.hits_friend_on:
        friend = ref.state.ships[friends_under(view, ship, [threat])[0]]
        damage = volley.strike(friend, ship.side, [Hit("plain", 1)])
        ref.tell(Attack(ship.id, ship.side, type_name(weapon), friend.id, ship.at, friend.at, (dice,), damage))


def _shot(
    ref: Referee, defence: Defence, threat: Threat, path: tuple[object, ...], bonus: int = 0
) -> tuple[Chain, int]:
    """One weapon's die, and its kills before O4's halving."""
    rerolls = defence.rerolls_against(threat.kind)
    dice = ref.dice.chain("pd", *path, threat.id) if rerolls else (ref.dice.roll("pd", *path, threat.id),)
    screen = ref.state.groups[threat.id].type.screen if threat.kind == "group" else 0
    return dice, defence.kills(threat.kind, dice, screen, bonus)
