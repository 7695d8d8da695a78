"""H3, H4 and H6: the two core blocks, their effects and immediate repair."""

from rules.designs.hits import beam_total
from rules.designs.system import ALTERNATE_CORE, CORE
from rules.mechanics.repairs import POWER_BLOWS_ON, REVIVAL_TOTAL, repair_number
from rules.orders.families.repairs import Dump
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import failures
from rules.views.facts import BridgeRecovered, CoreEffect, CoreHit, EmergencyRepair, Revival


def check_blocks(ref: Referee, ship: Ship, rows: range, fails_on: int) -> None:
    if not ship.design.crewed:
        return
    rules = ship.design.rules
    blocks = [("core", CORE, fails_on + rules.core_margin)] if any(row in rows for row in rules.core_rows) else []
    for kind, systems, number in (*blocks, ("altcore", ALTERNATE_CORE, fails_on)):
        die = ref.dice.roll(kind, ship.id, sides=rules.threshold_die)
        if die < number:
            continue
        name = systems[(ref.dice.roll("which", ship.id, kind) - 1) // 2]
        if name not in ship.down:
            ref.tell(CoreHit(ship.id, name, die))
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
    ref.tell(EmergencyRepair(ship.id, name, die, mended, casualty, killed))
    return mended


def take_effect(ref: Referee, ship: Ship, name: str) -> None:
    if name not in ("bridge", "life"):
        return
    die = ref.dice.roll("effect", ship.id, name)
    if name == "life":
        ship.core.life_until = ref.state.turn + die
    elif die < 6:
        ship.core.bridge_until = ref.state.turn + die - 1
    ref.tell(CoreEffect(ship.id, name, die))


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
        ref.tell(Revival(ship.id, dice, ship.core.revival))
        if ship.core.revival >= REVIVAL_TOTAL:
            ship.crew, ship.core.revival = [ship.design.boxes], 0
    if ship.core.bridge_until == turn:
        ship.down.remove("bridge")
        lift_effect(ship, "bridge")
        ref.tell(BridgeRecovered(ship.id))
    if "power" in ship.down:
        if ship.standing.auto_dump or ref.written(Dump, ship.id):
            failures.abandon(ref, ship, "power")
        else:
            die = ref.dice.roll("effect", ship.id, "power")
            ref.tell(CoreEffect(ship.id, "power", die))
            if die >= POWER_BLOWS_ON:
                failures.destroy(ref, ship)
    if ship.core.life_until == turn and ship.status == "active":
        failures.abandon(ref, ship, "life")
