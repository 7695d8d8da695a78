"""Steps 7 and 8: dogfights and point defence, then everything that got through strikes at once."""

from rules.advice.auto_fire import WeaponsUsed
from rules.basics.dice import Chain
from rules.basics.geometry import divide_up, near
from rules.designs.hits import Hit
from rules.features.fighters.facts import Morale
from rules.mechanics.ordnance import STRIKE_RADIUS
from rules.mechanics.shots import average_fighter
from rules.mechanics.strike_dice import NEEDLE_MISSILE_WRECKS_ON, emp_fails_on, fighter_hits, plasma_burn
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.state import Ordnance
from rules.referee.steps import dogfights
from rules.referee.steps.damage import Volley
from rules.referee.steps.pilots import show_pilots
from rules.referee.steps.point_defence import point_defence
from rules.referee.steps.ramming import try_rams
from rules.referee.steps.threats import Threat, allocate_fighters, draw_off_attackers, gather, screens_of
from rules.views.facts import Attack, SalvoLock, ShotDown, Spent

_AVERAGE_DIE = 3.5


def defend_and_strike(ref: Referee) -> WeaponsUsed:
    """Returns the weapons that have defended, and so cannot fire at ships."""
    state = ref.state
    ref.dice.step = "strike"
    attacks = allocate_fighters(ref)
    draw_off_attackers(ref, attacks)
    volley = Volley(ref)
    threats = gather(ref, attacks)
    screens = {ship: screens_of(ref, ship, attacks) for threat in threats for ship in threat.targets}
    dogfights.fight(ref)
    defended = point_defence(ref, threats, screens, volley)
    for threat in threats:
        if threat.kind == "group":
            dogfights.lose_fighters(ref, state.groups[threat.id], divide_up(threat.kills, 2))
    burnt: list[tuple[FighterGroup, int]] = []
    for threat in threats:
        targets = [state.ships[key] for key in threat.targets]
        if threat.kind == "group":
            _fighters(ref, volley, state.groups[threat.id], targets[0])
            continue
        marker = state.ordnance.pop(threat.id)
        if marker.kind == "salvo":
            _salvo(ref, volley, marker, threat, targets[0])
        elif not threat.left:
            ref.tell(ShotDown(marker.id, marker.kind))
        elif marker.kind == "missile":
            _missile(ref, volley, marker, targets[0])
        else:
            burnt += _plasma(ref, volley, marker, threat.left, targets)
    for group, kills in burnt:
        dogfights.lose_fighters(ref, group, kills)
    # What is left was after a ship that conceded, or is a missile still in flight.
    state.ordnance = {key: marker for key, marker in state.ordnance.items() if not marker.attacking}
    try_rams(ref, volley)
    volley.land()
    return defended


def _report(
    ref: Referee, by: Ordnance | FighterGroup, weapon: str, target: Ship, dice: tuple[Chain, ...], damage: int
) -> None:
    ref.tell(Attack(by.id, by.side, weapon, target.id, by.at, target.at, dice, damage))


def _blast(ref: Referee, volley: Volley, marker: Ordnance, target: Ship, number: int) -> tuple[tuple[Chain, ...], int]:
    """Dice of damage as one half hit."""
    dice = ref.dice.singles(number, "damage", marker.id)
    hit = Hit("half", sum(die for (die,) in dice))
    return dice, volley.strike(target, marker.side, [hit], number * _AVERAGE_DIE)


def _salvo(ref: Referee, volley: Volley, salvo: Ordnance, threat: Threat, target: Ship) -> None:
    ref.tell(SalvoLock(salvo.id, target.id, threat.strength, threat.left))
    if threat.left:
        _report(ref, salvo, "salvo", target, *_blast(ref, volley, salvo, target, threat.left))


def _missile(ref: Referee, volley: Volley, missile: Ordnance, target: Ship) -> None:
    weapon = f"{missile.warhead} missile".strip()
    if missile.warhead == "emp":
        hit = ref.dice.roll("hit", missile.id)
        if fails_on := emp_fails_on(hit, target.screen):
            volley.pulse(target, [s for s in target.fallible if ref.dice.roll("effect", missile.id, s) >= fails_on])
        _report(ref, missile, weapon, target, ((hit,),), 0)
        return
    dice, damage = _blast(ref, volley, missile, target, 1 if missile.warhead else 2)
    if missile.system:
        hit = ref.dice.roll("hit", missile.id)
        dice += ((hit,),)
        if hit >= NEEDLE_MISSILE_WRECKS_ON:
            volley.knock_out(target, missile.system, missile.warhead)
    _report(ref, missile, weapon, target, dice, damage)


def _plasma(
    ref: Referee, volley: Volley, bolt: Ordnance, strength: int, ships: list[Ship]
) -> list[tuple[FighterGroup, int]]:
    """Strikes the ships, and returns what each group in the burst loses."""

    def burn(victim: str, screen: int) -> tuple[tuple[Chain, ...], list[int]]:
        dice = ref.dice.singles(strength, "damage", bolt.id, victim)
        return dice, [die for (die,) in dice if plasma_burn(die, screen)]

    for ship in ships:
        dice, scores = burn(ship.id, ship.screen)
        average = strength * sum(range(7 - ship.screen)) / 6 if ship.side != bolt.side else None
        damage = volley.strike(ship, bolt.side, [Hit("plain", score) for score in scores], average)
        _report(ref, bolt, "plasma", ship, dice, damage)
    groups = sorted((g for g in ref.state.flying if near(g.at, bolt.at, STRIKE_RADIUS)), key=lambda group: group.id)
    if not ships and not groups:
        ref.tell(Spent(bolt.id, bolt.kind))
    return [(group, sum(burn(group.id, group.type.screen)[1])) for group in groups]


def _fighters(ref: Referee, volley: Volley, group: FighterGroup, target: Ship) -> None:
    if not group.fighters:
        return
    show_pilots(ref, group)
    if (group.fighters < group.full_strength and not group.drones) or group.pilots == "turkey":
        die = ref.dice.roll("morale", group.id)
        held = die + group.morale_modifier <= group.fighters
        ref.tell(Morale(group.id, die, held, group.morale_modifier))
        if not held:
            return
    group.cef -= 1
    group.attacked = target.id
    if group.type.torpedoes:
        group.torpedoes_spent = True
        dice = ref.dice.singles(group.dice, "hit", group.id, target.id)
    else:
        dice = ref.dice.chains(group.dice, "beam", group.id, target.id)
    hits = fighter_hits(group.type, dice, target.screen)
    average = average_fighter(group.type, target.screen)
    _report(ref, group, "fighters", target, dice, volley.strike(target, group.side, hits, average * group.dice))
