"""Groups launch and fly their missions by what their side can see; then they dogfight, screen and strike."""

from collections import Counter
from collections.abc import Collection
from itertools import cycle, zip_longest

from rules.basics.dice import Chain
from rules.basics.geometry import divide_up, near
from rules.basics.rule_set import TurnStep
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.designs.guns import LIGHT_BEAM
from rules.doctrine.defence_plan import Threat
from rules.features.fighters import doctrine, facts
from rules.features.fighters.model import average_fighter, dogfight_bonus, dogfight_kills, fighter_hits
from rules.features.fighters.orders import Break, Fly, Launch
from rules.mechanics.ordnance import in_strike_range
from rules.mechanics.shots import Blow
from rules.orders.families.gunnery import Hold
from rules.orders.order import as_ordered
from rules.pieces.fighter_group import SCREEN_REACH, FighterGroup, Pilots
from rules.pieces.setup import Piece
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Procedures, procedures
from rules.referee.steps.damage import leave_the_fight, lose_fighters
from rules.referee.steps.ordnance import roll_defence
from rules.views.facts import Attack, Defended, Initiative, Launched
from rules.views.view import View

_BY_FACE: dict[int, Pilots] = {1: "turkey", 6: "ace"}


def roll_pilots(ref: Referee) -> None:
    if "aces" in ref.state.field.options:
        for group in ref.state.groups.values():
            die = ref.dice.roll("pilots", group.id)
            group.pilots = _BY_FACE.get(die, "average")
            ref.tell(facts.PilotsRolled(group.id, die, group.pilots))


def show_pilots(ref: Referee, group: FighterGroup) -> None:
    """Before the group rolls to attack, in a dogfight or for morale."""
    if group.pilots != group.shown_pilots:
        group.shown_pilots = group.pilots
        ref.tell(facts.PilotsShown(group.id, group.pilots))


def stow(ref: Referee, ship: Ship, key: str, bay: str, kind: str, strength: int) -> FighterGroup:
    cef = FIGHTER_TYPES[kind].cef * ref.state.field.rules.endurance
    ref.state.groups[key] = FighterGroup(
        id=key, side=ship.side, carrier=ship.id, bay=bay, kind=kind, fighters=strength, full_strength=strength, cef=cef
    )
    return ref.state.groups[key]


def embark(ref: Referee, ship: Ship, piece: Piece) -> None:
    lost = dict(piece.fighters_lost)
    for number, bay in enumerate(ship.design.fitted("bay")):
        if bay.variant:
            key = ship.id + chr(ord("a") + number)
            group = stow(ref, ship, key, bay.id, bay.variant, ship.design.full_groups[bay.id])
            group.fighters -= lost.get(bay.id, 0)


def lose_aboard(ref: Referee, ship: Ship, bay: str | None = None) -> None:
    """H2: with that bay, or with the ship."""
    for group in ref.state.groups.values():
        if group.carrier == ship.id and group.fighters and not group.flying and bay in (None, group.bay):
            group.fighters = 0
            ref.tell(facts.LostAboard(group.id))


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
    bay = doctrine.bay_to_land_in(group, carrier, state.groups.values(), landings[carrier.id])
    if not bay or as_ordered(view, carrier, ref.orders_of(carrier.side)).cloaked:
        return
    landings[carrier.id] += 1
    carrier.now.flight_deck_used = True
    group.flying, group.mission, group.attacked = False, None, None
    ref.tell(facts.Landed(group.id))
    if not group.drones:
        _rearm(ref, group, bay)
    for feature in procedures():
        feature.landed(ref, group)


def _rearm(ref: Referee, group: FighterGroup, bay: str) -> None:
    die = ref.dice.roll("rearm", group.id)
    group.bay, group.ready_from = bay, None if die == 1 else ref.state.turn + (1 if die == 6 else 2)
    if group.ready_from:
        group.cef, group.torpedoes_spent = group.full_cef(ref.state.field.rules), False
    ref.tell(facts.Rearming(group.id, die, group.ready_from))


def engage(ref: Referee, group: FighterGroup, enemy: FighterGroup) -> None:
    group.engaged.append(enemy.id)
    enemy.engaged.append(group.id)
    ref.tell(facts.Engaged(group.id, enemy.id))


def _shoot(ref: Referee, group: FighterGroup, enemies: list[FighterGroup], *path: str) -> dict[str, int]:
    """One round of fire."""
    show_pilots(ref, group)
    bonus = dogfight_bonus(group.type, group.pilots)
    weak = group.type.clumsy or not group.cef
    dice: tuple[Chain, ...] = (ref.dice.singles if weak else ref.dice.chains)(group.dice, "dogfight", group.id, *path)
    scored = dogfight_kills(dice, [enemy.type.screen for enemy in enemies], bonus, weak)
    kills = {enemy.id: number for enemy, number in zip(enemies, scored, strict=True)}
    ref.tell(facts.Dogfight(group.id, tuple(kills), dice, sum(kills.values())))
    return kills


def break_off(ref: Referee, group: FighterGroup, leaving: Collection[str]) -> None:
    ref.tell(facts.BrokeOff(group.id))
    staying = (ref.state.groups[key] for key in group.engaged if key not in leaving)
    chasers = [enemy for enemy in staying if enemy.type.move >= group.type.move]
    kills = sum(_shoot(ref, enemy, [group], group.id)[group.id] for enemy in chasers)
    leave_the_fight(ref, group)
    lose_fighters(ref, group, kills)


def fly_missions(ref: Referee) -> None:
    state = ref.state
    launch_groups(ref)
    if not state.flying:
        return
    ref.tell(Initiative(state.initiative))
    breaking = {order.unit for order in ref.written(Break)}
    queues = [[group for group in ref.flying if group.side == side] for side in reversed(state.initiative)]
    views = {side: ref.view(side) for side in {group.side for group in state.flying}}
    landings: Counter[str] = Counter()
    for group in state.flying:
        group.riding, group.mission = None, doctrine.ordered_mission(group, ref.orders_of(group.side))
    for group in (group for rank in zip_longest(*queues) for group in rank if group):
        if group.id in breaking and group.engaged:
            break_off(ref, group, breaking)
        if group.flying and not group.engaged:
            _fly(ref, views[group.side], group, landings)


def _fly(ref: Referee, view: View, group: FighterGroup, landings: Counter[str]) -> None:
    aloft = {one.id: one for one in ref.state.flying}
    mission = group.mission = doctrine.mission_in_force(view, group, group.mission, aloft)
    leg = doctrine.first_leg(view, group, aloft)
    group.at, group.riding, group.cef = leg.at, leg.riding, group.cef - leg.cef_spent
    if mission and leg.arrived and mission.task == "intercept":
        engage(ref, group, aloft[mission.target])
    elif mission and leg.arrived and mission.task == "land":
        try_landing(ref, view, group, landings)


def follow_ships(ref: Referee) -> None:
    views = {side: ref.view(side) for side in {group.side for group in ref.state.flying}}
    for group in ref.state.flying:
        if not group.engaged:
            leg = doctrine.second_leg(views[group.side], group)
            group.at, group.cef = leg.at, group.cef - leg.cef_spent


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
        contact = doctrine.quarry(views[group.side], group, group.mission)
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
    free = (group for group in ref.flying if not group.engaged and group.id not in attacks)
    riding = (group for group in free if (group.riding, group.side) == (ship, guarded.side))
    return [group for group in riding if near(group.at, guarded.at, SCREEN_REACH)]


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
    kills: Counter[str] = Counter()
    for group in ref.flying:
        if group.engaged:
            kills.update(_shoot(ref, group, [ref.state.groups[enemy] for enemy in group.engaged]))
            group.cef = max(0, group.cef - 1)
    for key in sorted(kills):
        lose_fighters(ref, ref.state.groups[key], kills[key])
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
    shaken = (group.fighters < group.full_strength and not group.drones) or group.pilots == "turkey"
    tested = shaken and ref.state.field.rules.morale
    holding = [face for face in range(1, 7) if not tested or face + group.morale_modifier <= group.fighters]
    ref.expect(Blow(group.id, "fighters", target.id, average * len(holding) / 6))
    if tested:
        die = ref.dice.roll("morale", group.id)
        ref.tell(facts.Morale(group.id, die, die in holding, group.morale_modifier))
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


FEATURE = Procedures(
    {
        TurnStep.GROUPS_MOVE: fly_missions,
        TurnStep.TARGETS_PICKED: follow_ships,
        TurnStep.THREATS: pick_ships,
        TurnStep.DOGFIGHTS: fight_and_screen,
        TurnStep.POINT_DEFENCE: take_losses,
        TurnStep.STRIKES: strike_ships,
    },
    commissioned=embark,
    fleets_ready=roll_pilots,
    failed=lose_aboard,
    destroyed=lose_aboard,
    dice={"rearm": 1, "morale": 1, "dogfight": 1, "pilots": 1},
)
