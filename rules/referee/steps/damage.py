"""G5 and H1 to H6: a volley lands, and what fails or is lost with it."""

from collections import defaultdict

from rules.designs.system import ALTERNATE_CORE, CORE
from rules.designs.weapon import HIT_ORDER, Hit, absorb, beam_total, outside_in
from rules.mechanics.repairs import POWER_BLOWS_ON, REVIVAL_TOTAL, repair_number
from rules.orders.families.repairs import Dump
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.losses import emptied_with
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import procedures
from rules.referee.volley import Volley
from rules.views import facts


def land_gathered(ref: Referee) -> None:
    volley, ref.volley = ref.volley, Volley()
    land(ref, volley)


def land(ref: Referee, volley: Volley) -> None:
    for side, (expected, scored) in volley.luck.items():
        ref.tell(facts.Luck(side, round(expected, 4), scored))
    for key in sorted({*volley.hits, *volley.needled, *volley.pulsed}):
        ship = ref.state.ships[key]
        rows_before = ship.rows_lost
        if ship.decoy:
            if volley.hits[key] or key in volley.pulsed:
                ship.damage = ship.design.boxes
        elif volley.hits[key]:
            _wound(ref, ship, volley.hits[key])
        if not ship.hull:
            destroy(ref, ship)
            continue
        for system, weapon in volley.needled[key]:
            wreck(ref, ship, system, weapon)
        if volley.pulsed[key]:
            ref.tell(facts.KnockedOut(key, tuple(volley.pulsed[key]), "emp"))
        for system in volley.pulsed[key]:
            fail(ref, ship, system)
        if ship.rows_lost > rows_before and ship.status == "active":
            _threshold(ref, ship, range(rows_before + 1, ship.rows_lost + 1))
        for feature in procedures():
            feature.survived(ref, ship)


def _wound(ref: Referee, ship: Ship, hits: list[tuple[str, Hit]]) -> None:
    layers, armour_before = outside_in(ship.armour), sum(ship.armour)
    through: dict[str, int] = defaultdict(int)
    for side, hit in sorted(hits, key=lambda entry: HIT_ORDER[entry[1].kind]):
        through[side] += absorb(ship.armour, layers, hit)
    reached = sum(through.values())
    lost = min(reached, ship.hull)
    # Overkill is split in proportion, since the shots were simultaneous.
    if lost:
        credit = ref.state.credit.setdefault(ship.id, {})
        for side, boxes in through.items():
            credit[side] = credit.get(side, 0.0) + boxes * lost / reached
    ship.damage += lost
    ship.crew = [box for box in ship.crew if box > ship.damage]
    ref.tell(facts.Damaged(ship.id, armour_before - sum(ship.armour), lost, ship.hull, ship.design.boxes))


def _threshold(ref: Referee, ship: Ship, rows: range) -> None:
    rules = ship.design.rules
    fails_on = rules.check_number(rows)
    dice = [(name, ref.dice.roll("threshold", ship.id, name, sides=rules.threshold_die)) for name in ship.fallible]
    failed = tuple((name, die) for name, die in dice if die >= fails_on)
    ref.tell(facts.Threshold(ship.id, tuple(rows), fails_on, failed))
    for name, _ in failed:
        fail(ref, ship, name)
    for feature in procedures():
        feature.rows_lost(ref, ship, rows)
    if ship.design.crewed:
        _check_core(ref, ship, rows)


def fail(ref: Referee, ship: Ship, name: str) -> None:
    if ship.down.count(name) >= 1 + (name == "drive"):
        return
    ship.down.append(name)
    ship.stores.shots |= dict.fromkeys(emptied_with(ship.design, name), 0)
    for feature in procedures():
        feature.failed(ref, ship, name)


def wreck(ref: Referee, ship: Ship, name: str, weapon: str) -> None:
    """G4: a needle's kill, which nothing mends."""
    fail(ref, ship, name)
    if ship.wrecked.count(name) < ship.down.count(name):
        ship.wrecked.append(name)
    ref.tell(facts.KnockedOut(ship.id, (name,), weapon))


def destroy(ref: Referee, ship: Ship) -> None:
    ship.status = "destroyed"
    ref.tell(facts.Destroyed(ship.id, ship.side, ship.at))
    for feature in procedures():
        feature.destroyed(ref, ship)


def abandon(ref: Referee, ship: Ship, cause: str) -> None:
    ship.status = "hulk"
    for feature in procedures():
        feature.abandoned(ref, ship)
    ref.tell(facts.Hulked(ship.id, cause))


def leave_the_fight(ref: Referee, group: FighterGroup) -> None:
    for key in group.engaged:
        ref.state.groups[key].engaged.remove(group.id)
    group.engaged = []


def lose_fighters(ref: Referee, group: FighterGroup, kills: int) -> None:
    if lost := min(kills, group.fighters):
        group.fighters -= lost
        ref.tell(facts.Losses(group.id, lost, group.fighters))
    if not group.fighters:
        leave_the_fight(ref, group)
        group.flying = False


def _check_core(ref: Referee, ship: Ship, rows: range) -> None:
    rules = ship.design.rules
    number = rules.core_number(rows)
    if number is not None and rules.core_block:
        _check_block(ref, ship, "core", CORE, number)
    elif number is not None:
        _check_each(ref, ship, number)
    if rules.alternate_core:
        _check_block(ref, ship, "altcore", ALTERNATE_CORE, rules.check_number(rows))


def _check_block(ref: Referee, ship: Ship, kind: str, systems: tuple[str, ...], number: int) -> None:
    die = ref.dice.roll(kind, ship.id, sides=ship.design.rules.threshold_die)
    if die >= number:
        name = systems[(ref.dice.roll("which", ship.id, kind) - 1) // 2]
        if name not in ship.down:
            _hit_core(ref, ship, name, die)


def _check_each(ref: Referee, ship: Ship, number: int) -> None:
    """N5: one that is down could not fail, so it has no die."""
    for name in [name for name in CORE if name not in ship.down]:
        die = ref.dice.roll("core", ship.id, name, sides=ship.design.rules.threshold_die)
        if die >= number:
            _hit_core(ref, ship, name, die)


def _hit_core(ref: Referee, ship: Ship, name: str, die: int) -> None:
    ref.tell(facts.CoreHit(ship.id, name, die))
    if not _mended_at_once(ref, ship, name):
        ship.down.append(name)
        take_effect(ref, ship, name)


def _mended_at_once(ref: Referee, ship: Ship, name: str) -> bool:
    units = min(ship.standing.emergency_crew, len(ship.crew))
    if not units or name not in ship.standing.emergency_systems or ship.now.emergency_made:
        return False
    ship.now.emergency_made = True
    die = ref.dice.roll("repair", ship.id, name)
    casualty = ref.dice.chain("casualty", ship.id)
    killed = min(units, beam_total([casualty]))
    del ship.crew[:killed]
    mended = die >= repair_number(units)
    ref.tell(facts.EmergencyRepair(ship.id, name, die, mended, casualty, killed))
    return mended


def take_effect(ref: Referee, ship: Ship, name: str) -> None:
    if name not in ("bridge", "life"):
        return
    die = ref.dice.roll("effect", ship.id, name)
    if name == "life":
        ship.core.life_until = ref.state.turn + die
    elif die < 6:
        ship.core.bridge_until = ref.state.turn + die - 1
    ref.tell(facts.CoreEffect(ship.id, name, die))


def lift_effect(ship: Ship, name: str) -> None:
    if name == "bridge":
        ship.core.bridge_until = None
    elif name == "life":
        ship.core.life_until = None
    elif name == "computer":
        ship.core.fixed = None


def end_of_turn(ref: Referee, ship: Ship) -> None:
    turn = ref.state.turn
    if ship.crew_is_dead:
        dice = ref.dice.chain("revival", ship.id)
        ship.core.revival += beam_total([dice])
        ref.tell(facts.Revival(ship.id, dice, ship.core.revival))
        if ship.core.revival >= REVIVAL_TOTAL:
            ship.crew, ship.core.revival = [ship.design.boxes], 0
    if ship.core.bridge_until == turn:
        ship.down.remove("bridge")
        lift_effect(ship, "bridge")
        ref.tell(facts.BridgeRecovered(ship.id))
    if "power" in ship.down:
        if ship.standing.auto_dump or ref.written(Dump, ship.id):
            abandon(ref, ship, "power")
        else:
            die = ref.dice.roll("effect", ship.id, "power")
            ref.tell(facts.CoreEffect(ship.id, "power", die))
            if die >= POWER_BLOWS_ON:
                destroy(ref, ship)
    if ship.core.life_until == turn and ship.status == "active":
        abandon(ref, ship, "life")
