"""One step's damage, gathered while the shots are rolled and applied all at once (T3, G5, H1)."""

from collections import defaultdict
from collections.abc import Iterable

from rules.designs.hits import HULL_DEPTH, Hit, total
from rules.features.wave_gun.facts import Backfired
from rules.mechanics.armour import HIT_ORDER, absorb, outside_in
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import core_systems, failures
from rules.referee.steps.bioships import fail_generators
from rules.views.facts import Damaged, KnockedOut, Luck, Threshold


class Volley:
    def __init__(self, ref: Referee) -> None:
        self._ref = ref
        self._hits: dict[str, list[tuple[str, Hit]]] = defaultdict(list)
        self._needled: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._pulsed: dict[str, list[str]] = defaultdict(list)
        self._luck: dict[str, tuple[float, int]] = {}

    def strike(self, target: Ship, side: str, hits: Iterable[Hit], average: float | None = None) -> int:
        """Returns the damage scored."""
        landed = list(hits)
        self._hits[target.id] += [(side, hit) for hit in landed]
        damage = total(landed)
        if average is not None:
            self.weigh(side, average, damage)
        return damage

    def weigh(self, side: str, average: float, damage: int) -> None:
        """Counts a roll towards the side's luck."""
        expected, scored = self._luck.get(side, (0.0, 0))
        self._luck[side] = (expected + average, scored + damage)

    def knock_out(self, target: Ship, system: str, weapon: str) -> None:
        self._needled[target.id].append((system, weapon))

    def pulse(self, target: Ship, systems: list[str]) -> None:
        """An EMP hit, which fails these systems."""
        self._pulsed[target.id] += systems

    def land(self) -> None:
        ref = self._ref
        for side, (expected, scored) in self._luck.items():
            ref.tell(Luck(side, round(expected, 4), scored))
        for key in sorted({*self._hits, *self._needled, *self._pulsed}):
            ship = ref.state.ships[key]
            rows_before = ship.rows_lost
            if ship.decoy:
                if self._hits[key] or key in self._pulsed:
                    ship.damage = ship.design.boxes
            elif self._hits[key]:
                _wound(ref, ship, self._hits[key])
            if not ship.hull:
                failures.destroy(ref, ship)
                continue
            for system, weapon in self._needled[key]:
                failures.wreck(ref, ship, system, weapon)
            if self._pulsed.get(key):
                ref.tell(KnockedOut(key, tuple(self._pulsed[key]), "emp"))
                for system in self._pulsed[key]:
                    failures.fail(ref, ship, system)
            if ship.rows_lost > rows_before and ship.status == "active":
                _threshold(ref, ship, range(rows_before + 1, ship.rows_lost + 1))
            _backfire(ref, ship)


def _backfire(ref: Referee, ship: Ship) -> None:
    """X3: wave guns that have just failed are emptied into the hull, as a step of their own."""
    guns = [gun for gun in ship.stores.charge if gun in ship.down]
    if not guns or not ship.on_table:
        return
    step, volley = ref.dice.step, Volley(ref)
    for gun in guns:
        charge = ship.stores.charge.pop(gun)
        ref.tell(Backfired(ship.id, gun, volley.strike(ship, ship.side, [Hit("plain", charge, HULL_DEPTH)])))
    ref.dice.step = f"{step} {guns[0]}"
    volley.land()
    ref.dice.step = step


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
    ref.tell(Damaged(ship.id, armour_before - sum(ship.armour), lost, ship.hull, ship.design.boxes))


def _threshold(ref: Referee, ship: Ship, rows: range) -> None:
    fails_on = ship.design.rules.threshold_number(rows[-1]) - (len(rows) - 1)
    dice = [(name, ref.dice.roll("threshold", ship.id, name, sides=12)) for name in ship.fallible]
    failed = tuple((name, die) for name, die in dice if die >= fails_on)
    ref.tell(Threshold(ship.id, tuple(rows), fails_on, failed))
    for name, _ in failed:
        failures.fail(ref, ship, name)
    for lost in fail_generators(ship, rows):
        ref.tell(lost)
    core_systems.check_blocks(ref, ship, rows, fails_on)
