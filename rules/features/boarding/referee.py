"""Boardings come after the turn's last fire."""

from itertools import count

from rules.basics.rule_set import TurnStep
from rules.features.boarding.facts import CAPTURED, Boarded, BoardingRound
from rules.features.boarding.model import boarding_factors
from rules.features.boarding.orders import Board
from rules.orders.order import of_type
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Procedures
from rules.referee.steps import damage


def _board(ref: Referee) -> None:
    state = ref.state
    for side in state.initiative or state.fighting:
        for order in of_type(ref.orders_of(side), Board):
            ship, target = state.ships[order.unit], state.ships[order.target]
            if not (ship.may(Act.ATTACK) and boarding_factors(ship) and target.status == "active"):
                continue
            ship.has_boarded = True
            ref.identify(ship)
            captured = _wins(ref, ship, target)
            ref.tell(Boarded(ship.id, target.id, captured))
            if captured:
                state.captors[target.id] = ship.side
                damage.abandon(ref, target, CAPTURED)


def _wins(ref: Referee, ship: Ship, target: Ship) -> bool:
    attackers, defenders = boarding_factors(ship), boarding_factors(target)
    rounds = count()
    while attackers and defenders:
        path = ship.id, next(rounds)
        attack = tuple(ref.dice.roll("boarding", *path, "attack", die) for die in range(attackers))
        defence = tuple(ref.dice.roll("boarding", *path, "defence", die) for die in range(defenders))
        ref.tell(BoardingRound(ship.id, target.id, attack, defence))
        ahead = sum(attack) > sum(defence)
        if sum(attack) > 2 * sum(defence) or sum(defence) > 2 * sum(attack):
            return ahead
        if ahead:
            defenders -= 1
        else:
            attackers -= 1
    return not defenders


FEATURE = Procedures({TurnStep.CLOSE_ACTION: _board}, dice={"boarding": 1})
