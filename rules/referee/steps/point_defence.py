"""Step 7: point defence (O3)."""

from rules.basics.dice import Chain
from rules.designs.defence import Defence
from rules.designs.hits import Hit
from rules.designs.notation import type_name
from rules.designs.system import System
from rules.doctrine.defence_plan import Threat, defence_plan, friends_under
from rules.mechanics.weapons import defenders
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.views.facts import Attack, Defended
from rules.views.view import View


def ships_defend(ref: Referee) -> None:
    if not ref.threats:
        return
    views = {side: ref.view(side) for side in ref.state.sides}
    for ship in ref.ships:
        view, able = views[ship.side], defenders(ship)
        for weapon, threat in defence_plan(view, ship, ref.threats, ref.orders_of(ship.side)):
            _defend(ref, view, ship, weapon, able[weapon], threat)
            ref.defended.add((ship.id, weapon.id))


def _defend(ref: Referee, view: View, ship: Ship, weapon: System, defence: Defence, threat: Threat) -> None:
    ref.identify(ship)
    ship.spend(weapon.id)
    dice, kills = roll_defence(ref, defence, threat, (ship.id, weapon.id))
    threat.kills += kills
    ref.tell(Defended(ship.id, type_name(weapon), threat.id, (dice,), kills))
    if ship.id not in threat.targets and dice[0] == defence.hits_friend_on:
        friend = ref.state.ships[friends_under(view, ship, [threat])[0]]
        damage = ref.volley.strike(friend, ship.side, [Hit("plain", 1)])
        ref.tell(Attack(ship.id, ship.side, type_name(weapon), friend.id, ship.at, friend.at, (dice,), damage))


def roll_defence(
    ref: Referee, defence: Defence, threat: Threat, path: tuple[object, ...], bonus: int = 0
) -> tuple[Chain, int]:
    """One weapon's die, and its kills before O4's halving."""
    rerolls = defence.rerolls_against(threat.kind)
    dice = ref.dice.chain("pd", *path, threat.id) if rerolls else (ref.dice.roll("pd", *path, threat.id),)
    screen = ref.state.groups[threat.id].type.screen if threat.kind == "group" else 0
    return dice, defence.kills(threat.kind, dice, screen, bonus)
