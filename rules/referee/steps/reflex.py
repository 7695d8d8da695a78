"""X4: one ship's fire at reflex fields, held back until each field has rolled."""

from collections import defaultdict

from msgspec.structs import replace

from rules.designs.hits import Hit
from rules.designs.system import System
from rules.features.reflex.facts import Reflected
from rules.features.reflex.model import is_reflected, reflect
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps.damage import Volley
from rules.views.facts import Attack


def reflects(target: Ship, weapon: System) -> bool:
    return target.stance == "reflex" and is_reflected(weapon.kind) and bool(target.working("reflex"))


class Reflections:
    def __init__(self, ref: Referee, volley: Volley, firer: Ship) -> None:
        self._ref, self._volley, self._firer = ref, volley, firer
        self._attacks: dict[str, list[Attack]] = defaultdict(list)
        self._hits: dict[str, list[Hit]] = defaultdict(list)

    def hold(self, attack: Attack, hits: tuple[Hit, ...], average: float) -> None:
        self._volley.weigh(attack.side, average, attack.damage)
        self._attacks[attack.target].append(attack)
        self._hits[attack.target] += hits

    def settle(self) -> None:
        for key, attacks in self._attacks.items():
            if scored := sum(attack.damage for attack in attacks):
                self._roll(self._ref.state.ships[key], attacks, scored)
            else:
                for attack in attacks:
                    self._ref.tell(attack)

    def _roll(self, target: Ship, attacks: list[Attack], scored: int) -> None:
        ref, firer = self._ref, self._firer
        die = ref.dice.roll("reflex", target.id, firer.id)
        taken, returned = reflect(scored, die)
        if taken:
            self._volley.strike(target, firer.side, self._hits[target.id] if die == 1 else [Hit("plain", taken)])
        # The attacks tell what got through, so that reports and maps add up to what the ship lost.
        for attack in attacks:
            ref.tell(replace(attack, damage=min(taken, attack.damage)))
            taken -= min(taken, attack.damage)
        ref.tell(Reflected(target.id, firer.id, scored, die))
        if returned:
            self._volley.strike(firer, target.side, [Hit("plain", returned)])
            ref.tell(Attack(target.id, target.side, "reflex", firer.id, target.at, firer.at, ((die,),), returned))
