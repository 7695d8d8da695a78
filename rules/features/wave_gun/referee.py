"""Wave guns fire with the ships, charge after them, and backfire when they fail."""

from rules.basics.geometry import arcs_to
from rules.basics.rule_set import TurnStep
from rules.designs.weapon import HULL_DEPTH, Hit
from rules.features.fronts.referee import make_front
from rules.features.wave_gun.facts import Backfired, Charged
from rules.features.wave_gun.model import FULL_CHARGE, charged_guns
from rules.features.wave_gun.orders import FireWave
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Procedures
from rules.referee.steps.damage import land
from rules.referee.volley import Volley


def _fire(ref: Referee, ship: Ship) -> None:
    for order in ref.written(FireWave, ship.id) if ship.now.waving else ():
        if ship.readied == "wave" and order.gun in charged_guns(ship):
            del ship.stores.charge[order.gun]
            make_front(ref, ship, "wave")


def _charge(ref: Referee) -> None:
    fired = {(order.unit, order.gun) for order in ref.written(FireWave)}
    for ship in ref.ships:
        ship.now.waving = False
        for gun in ship.working("wave") if ship.standing.charge and ship.on_table else ():
            charge = ship.stores.charge.get(gun.id, 0)
            if charge < FULL_CHARGE and (ship.id, gun.id) not in fired:
                die = ref.dice.roll("charge", ship.id, gun.id)
                ship.stores.charge[gun.id] = charge + die
                ref.tell(Charged(ship.id, gun.id, die, charge + die))


def _backfire(ref: Referee, ship: Ship) -> None:
    """Guns that have just failed are emptied into the hull, as a step of their own."""
    guns = [gun for gun in ship.stores.charge if gun in ship.down]
    if not guns or not ship.on_table:
        return
    step, volley = ref.dice.step, Volley()
    for gun in guns:
        hit = Hit("plain", ship.stores.charge.pop(gun), HULL_DEPTH)
        ref.tell(Backfired(ship.id, gun, volley.strike(ship, ship.side, [hit])))
    ref.dice.step = f"{step} {guns[0]}"
    land(ref, volley)
    ref.dice.step = step


FEATURE = Procedures(
    {TurnStep.WEAPONS_READIED: lambda ref: ref.carry_out(FireWave), TurnStep.RECHARGING: _charge},
    fires=_fire,
    unscreens=lambda ship, firer: ship.now.waving and "F" in arcs_to(ship.at, ship.heading, firer.at),
    survived=_backfire,
    dice={"charge": 1},
)
