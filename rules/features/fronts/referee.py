from msgspec.structs import replace

from rules.basics.rule_set import TurnStep
from rules.designs.weapon import HULL_DEPTH, Hit
from rules.features.fronts.facts import FrontSwept, GroupSwept
from rules.features.fronts.model import flown_on, front_from, swept
from rules.mechanics.shots import Blow, Chances
from rules.pieces.feature_pieces import Front
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Procedures
from rules.referee.state import State
from rules.referee.steps.damage import lose_fighters
from rules.views.facts import Attack
from rules.views.view import View

_DIE_TO_THE_HULL: Chances = {(Hit("plain", face, HULL_DEPTH),): 1 / 6 for face in range(1, 7)}


def make_front(ref: Referee, ship: Ship, kind: str) -> None:
    ref.identify(ship)
    _sweep(ref, front_from(ship, kind))


def _fly_on(ref: Referee) -> None:
    in_flight, ref.state.fronts = ref.state.fronts, ()
    for front in in_flight:
        _sweep(ref, front)


def _sweep(ref: Referee, front: Front) -> None:
    state = ref.state
    places = {ship.id: ship.at for ship in ref.ships if ship.visible} | {group.id: group.at for group in ref.flying}
    caught = swept(state.field, front, places)
    if later := flown_on(state.field, front):
        state.fronts += (later,)
    ref.tell(FrontSwept(front, tuple(caught), later is not None))
    for key, stretch in caught.items():
        ref.expect(Blow(front.ship, front.kind, key, stretch.average, dice=(_DIE_TO_THE_HULL,) * stretch.dice))
        dice = ref.dice.singles(stretch.dice, "damage", front.ship, front.kind, front.phase, key)
        damage = sum(die for (die,) in dice)
        if target := state.ships.get(key):
            average = stretch.average if target.side != front.side else None
            ref.volley.strike(target, front.side, [Hit("plain", damage, HULL_DEPTH)], average)
            ref.tell(Attack(front.ship, front.side, front.kind, key, front.start, target.at, dice, damage))
        else:
            ref.tell(GroupSwept(key, front.kind, dice))
            lose_fighters(ref, state.groups[key], damage)


def _assume(view: View, world: State) -> None:
    world.fronts = view.fronts


FEATURE = Procedures(
    {TurnStep.LINGERING_FIRE: _fly_on}, shown=lambda state, view: replace(view, fronts=state.fronts), assumed=_assume
)
