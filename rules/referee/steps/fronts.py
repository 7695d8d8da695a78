"""X1 to X3: nova rounds and waves sweep the table with the ships' fire, and wave guns charge after it."""

from rules.designs.hits import HULL_DEPTH, Hit
from rules.features.fronts.facts import FrontSwept, GroupSwept
from rules.features.fronts.model import flown_on, front_from, stretch_over
from rules.features.nova.model import can_fire_nova
from rules.features.wave_gun.facts import Charged
from rules.features.wave_gun.model import FULL_CHARGE, charged_guns
from rules.features.wave_gun.orders import FireWave
from rules.orders.families.gunnery import Hold
from rules.pieces.front import Front
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import detection
from rules.referee.steps.damage import Volley
from rules.referee.steps.dogfights import lose_fighters
from rules.views.facts import Attack


def ready_waves(ref: Referee) -> None:
    """Before point defence, which these ships give up."""
    for order in ref.written(FireWave):
        ref.state.ships[order.unit].now.waving = True


def makers(ref: Referee) -> set[str]:
    """The ships that mean to make a front in this fire phase."""
    return {key for key, ship in ref.state.ships.items() if ship.stance == "nova" or ship.now.waving}


def fly_rounds(ref: Referee, volley: Volley) -> None:
    rounds, ref.state.fronts = ref.state.fronts, ()
    for front in rounds:
        _sweep(ref, volley, front)


def make_front(ref: Referee, volley: Volley, ship: Ship) -> None:
    if can_fire_nova(ship) and not ref.written(Hold, ship.id):
        detection.identify(ref, ship)
        _sweep(ref, volley, front_from(ship, "nova"))
    for order in ref.written(FireWave, ship.id):
        if ship.in_control and order.gun in charged_guns(ship):
            del ship.stores.charge[order.gun]
            detection.identify(ref, ship)
            _sweep(ref, volley, front_from(ship, "wave"))


def _sweep(ref: Referee, volley: Volley, front: Front) -> None:
    state = ref.state
    places = {key: ship.at for key, ship in sorted(state.ships.items()) if ship.visible and key != front.ship}
    places |= {group.id: group.at for group in sorted(state.flying, key=lambda group: group.id)}
    caught = {key: stretch for key, at in places.items() if (stretch := stretch_over(state.field, front, at))}
    if later := flown_on(state.field, front):
        state.fronts += (later,)
    ref.tell(FrontSwept(front, tuple(caught), later is not None))
    for key, stretch in caught.items():
        dice = ref.dice.singles(stretch.dice, "damage", front.ship, front.kind, front.phase, key)
        damage = sum(die for (die,) in dice)
        if target := state.ships.get(key):
            average = stretch.average if target.side != front.side else None
            volley.strike(target, front.side, [Hit("plain", damage, HULL_DEPTH)], average)
            ref.tell(Attack(front.ship, front.side, front.kind, key, front.start, target.at, dice, damage))
        else:
            ref.tell(GroupSwept(key, front.kind, dice))
            lose_fighters(ref, state.groups[key], damage)


def charge_waves(ref: Referee) -> None:
    fired = {(order.unit, order.gun) for order in ref.written(FireWave)}
    for key, ship in sorted(ref.state.ships.items()):
        ship.now.waving = False
        for gun in ship.working("wave") if ship.standing.charge and ship.on_table else ():
            charge = ship.stores.charge.get(gun.id, 0)
            if charge < FULL_CHARGE and (key, gun.id) not in fired:
                die = ref.dice.roll("charge", key, gun.id)
                ship.stores.charge[gun.id] = charge + die
                ref.tell(Charged(key, gun.id, die, charge + die))
