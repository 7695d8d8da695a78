"""Step 8: the ordnance that got through strikes."""

from typing import get_args

from rules.basics.dice import AVERAGE_DIE, Chain
from rules.basics.geometry import near
from rules.designs.defence import ThreatKind
from rules.designs.hits import Hit
from rules.doctrine.defence_plan import Threat
from rules.mechanics.ordnance import NEEDLE_MISSILE_WRECKS_ON, STRIKE_RADIUS, emp_fails_on, plasma_burn
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.state import Ordnance
from rules.referee.steps.groups import lose_fighters
from rules.views.facts import Attack, SalvoLock, ShotDown, Spent


def gather_threats(ref: Referee) -> None:
    for key, marker in ref.state.ordnance.items():
        targets = [ship for ship in marker.attacking if ref.state.ships[ship].visible]
        if targets or marker.kind == "plasma":
            strength = ref.dice.roll("lock", key) if marker.kind == "salvo" else marker.strength or 1
            ref.threats.append(Threat(key, marker.side, marker.kind, targets, strength))
    ref.threats.sort(key=lambda threat: get_args(ThreatKind).index(threat.kind))


def ordnance_strikes(ref: Referee) -> None:
    state = ref.state
    for threat in (threat for threat in ref.threats if threat.id in state.ordnance):
        marker, targets = state.ordnance.pop(threat.id), [state.ships[key] for key in threat.targets]
        if marker.kind == "salvo":
            _salvo(ref, marker, threat, targets[0])
        elif not threat.left:
            ref.tell(ShotDown(marker.id, marker.kind))
        elif marker.kind == "missile":
            _missile(ref, marker, targets[0])
        else:
            _plasma(ref, marker, threat.left, targets)
    # What is left was after a ship that conceded, or is a missile still in flight.
    state.ordnance = {key: marker for key, marker in state.ordnance.items() if not marker.attacking}


def burn_groups(ref: Referee) -> None:
    for group, kills in ref.volley.burnt:
        lose_fighters(ref, group, kills)


def _report(ref: Referee, by: Ordnance, weapon: str, target: Ship, dice: tuple[Chain, ...], damage: int) -> None:
    ref.tell(Attack(by.id, by.side, weapon, target.id, by.at, target.at, dice, damage))


def _blast(ref: Referee, marker: Ordnance, target: Ship, number: int) -> tuple[tuple[Chain, ...], int]:
    """Dice of damage as one half hit."""
    dice = ref.dice.singles(number, "damage", marker.id)
    hit = Hit("half", sum(die for (die,) in dice))
    return dice, ref.volley.strike(target, marker.side, [hit], number * AVERAGE_DIE)


def _salvo(ref: Referee, salvo: Ordnance, threat: Threat, target: Ship) -> None:
    ref.tell(SalvoLock(salvo.id, target.id, threat.strength, threat.left))
    if threat.left:
        _report(ref, salvo, "salvo", target, *_blast(ref, salvo, target, threat.left))


def _missile(ref: Referee, missile: Ordnance, target: Ship) -> None:
    weapon = f"{missile.warhead} missile".strip()
    if missile.warhead == "emp":
        hit = ref.dice.roll("hit", missile.id)
        if fails_on := emp_fails_on(hit, target.screen):
            failed = [name for name in target.fallible if ref.dice.roll("effect", missile.id, name) >= fails_on]
            ref.volley.pulsed[target.id] += failed
        _report(ref, missile, weapon, target, ((hit,),), 0)
        return
    dice, damage = _blast(ref, missile, target, 1 if missile.warhead else 2)
    if missile.system:
        hit = ref.dice.roll("hit", missile.id)
        dice += ((hit,),)
        if hit >= NEEDLE_MISSILE_WRECKS_ON:
            ref.volley.needled[target.id].append((missile.system, missile.warhead))
    _report(ref, missile, weapon, target, dice, damage)


def _plasma(ref: Referee, bolt: Ordnance, strength: int, ships: list[Ship]) -> None:

    def burn(victim: str, screen: int) -> tuple[tuple[Chain, ...], list[int]]:
        dice = ref.dice.singles(strength, "damage", bolt.id, victim)
        return dice, [die for (die,) in dice if plasma_burn(die, screen)]

    for ship in ships:
        dice, scores = burn(ship.id, ship.screen)
        average = strength * sum(range(7 - ship.screen)) / 6 if ship.side != bolt.side else None
        damage = ref.volley.strike(ship, bolt.side, [Hit("plain", score) for score in scores], average)
        _report(ref, bolt, "plasma", ship, dice, damage)
    groups = [group for group in ref.flying if near(group.at, bolt.at, STRIKE_RADIUS)]
    if not ships and not groups:
        ref.tell(Spent(bolt.id, bolt.kind))
    ref.volley.burnt += [(group, sum(burn(group.id, group.type.screen)[1])) for group in groups]
