"""A ram is ordered with a move, and tried when ordnance strikes."""

from rules.basics.geometry import near
from rules.basics.rule_set import TurnStep
from rules.designs.weapon import Hit
from rules.features.ramming.facts import COLLISION, Impact, Rammed, RamNotTried, RamRolled
from rules.features.ramming.model import NERVE, RAM_RANGE
from rules.features.ramming.orders import Ram
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Procedures
from rules.views.facts import Attack


def _try_rams(ref: Referee) -> None:
    ships = ref.state.ships
    collided: list[set[str]] = []
    for ship in (ship for ship in ref.ships if ship.now.ramming):
        # A forecast's world lacks a target that has gone out of sight.
        target, ship.now.ramming = ships.get(ship.now.ramming), ""
        if target and ship.status == "active" and {ship.id, target.id} not in collided and _hits(ref, ship, target):
            collided.append({ship.id, target.id})
            _deal(ref, ship, target)
            _deal(ref, target, ship)


def _hits(ref: Referee, ship: Ship, target: Ship) -> bool:
    in_reach = target.visible and target.status == "active" and near(ship.at, target.at, RAM_RANGE)
    if not (in_reach and ship.may(Act.ATTACK)):
        ref.tell(RamNotTried(ship.id, target.id))
        return False
    nerve = ref.dice.roll("nerve", ship.id)
    if nerve < NERVE:
        ref.tell(RamNotTried(ship.id, target.id, nerve))
        return False
    ref.identify(ship)
    totals = []
    for one in (ship, target):
        die = ref.dice.roll("ram", ship.id, one.id)
        ref.tell(RamRolled(one.id, die, one.rated_thrust))
        totals.append(die + one.rated_thrust)
    hit = totals[0] > totals[1]
    ref.tell(Rammed(ship.id, target.id, hit))
    return hit


def _deal(ref: Referee, ship: Ship, victim: Ship) -> None:
    die = ref.dice.roll("damage", ship.id, COLLISION, victim.id)
    damage = ref.volley.strike(victim, ship.side, [Hit("plain", die * ship.hull)])
    ref.tell(Impact(ship.id, die, ship.hull))
    ref.tell(Attack(ship.id, ship.side, COLLISION, victim.id, ship.at, victim.at, (), damage))


FEATURE = Procedures(
    {TurnStep.LAUNCHES: lambda ref: ref.carry_out(Ram), TurnStep.COLLISIONS: _try_rams}, dice={"nerve": 1, "ram": 1}
)
