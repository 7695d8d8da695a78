"""A field rolls once against all that one ship scores on it."""

from msgspec.structs import replace

from rules.basics.rule_set import TurnStep
from rules.designs.system import System
from rules.designs.weapon import Hit, total
from rules.features.reflex.facts import Reflected
from rules.features.reflex.model import is_reflected, reflect
from rules.features.reflex.orders import Reflex
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Interceptor, Procedures, Rolled
from rules.referee.steps.victory import end_stance
from rules.views.facts import Attack


def _meets(target: Ship, weapon: System) -> bool:
    return target.stance == "reflex" and is_reflected(weapon.kind) and bool(target.working("reflex"))


def _settle(ref: Referee, firer: Ship, shots: list[Rolled]) -> None:
    for key in dict.fromkeys(shot.attack.target for shot in shots):
        _roll(ref, firer, ref.state.ships[key], [shot for shot in shots if shot.attack.target == key])


def _roll(ref: Referee, firer: Ship, target: Ship, shots: list[Rolled]) -> None:
    hits = [hit for shot in shots for hit in shot.hits]
    scored = total(hits)
    die = ref.dice.roll("reflex", target.id, firer.id) if scored else 1
    taken, returned = reflect(scored, die)
    if taken:
        ref.volley.strike(target, firer.side, hits if die == 1 else [Hit("plain", taken)])
    # The attacks tell what got through, so that reports and maps add up to what the ship lost.
    for attack, _ in shots:
        ref.tell(replace(attack, damage=min(taken, attack.damage)))
        taken -= min(taken, attack.damage)
    if scored:
        ref.tell(Reflected(target.id, firer.id, scored, die))
    if returned:
        ref.volley.strike(firer, target.side, [Hit("plain", returned)])
        ref.tell(Attack(target.id, target.side, "reflex", firer.id, target.at, firer.at, ((die,),), returned))


FEATURE = Procedures(
    {TurnStep.PLOTS: lambda ref: ref.carry_out(Reflex), TurnStep.END_OF_TURN: lambda ref: end_stance(ref, "reflex")},
    interceptor=Interceptor(_meets, _settle),
    dice={"reflex": 1},
)
