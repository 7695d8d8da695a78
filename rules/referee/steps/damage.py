"""G5 and H1: a volley lands."""

from collections import defaultdict

from rules.designs.hits import Hit
from rules.mechanics.armour import HIT_ORDER, absorb, outside_in
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import procedures
from rules.referee.steps import core_systems, failures
from rules.referee.volley import Volley
from rules.views.facts import Damaged, KnockedOut, Luck, Threshold


def land_gathered(ref: Referee) -> None:
    volley, ref.volley = ref.volley, Volley()
    land(ref, volley)


def land(ref: Referee, volley: Volley) -> None:
    for side, (expected, scored) in volley.luck.items():
        ref.tell(Luck(side, round(expected, 4), scored))
    for key in sorted({*volley.hits, *volley.needled, *volley.pulsed}):
        ship = ref.state.ships[key]
        rows_before = ship.rows_lost
        if ship.decoy:
            if volley.hits[key] or key in volley.pulsed:
                ship.damage = ship.design.boxes
        elif volley.hits[key]:
            _wound(ref, ship, volley.hits[key])
        if not ship.hull:
            failures.destroy(ref, ship)
            continue
        for system, weapon in volley.needled[key]:
            failures.wreck(ref, ship, system, weapon)
        if volley.pulsed[key]:
            ref.tell(KnockedOut(key, tuple(volley.pulsed[key]), "emp"))
        for system in volley.pulsed[key]:
            failures.fail(ref, ship, system)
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
    ref.tell(Damaged(ship.id, armour_before - sum(ship.armour), lost, ship.hull, ship.design.boxes))


def _threshold(ref: Referee, ship: Ship, rows: range) -> None:
    rules = ship.design.rules
    fails_on = rules.threshold_number(rows[-1]) - (len(rows) - 1)
    dice = [(name, ref.dice.roll("threshold", ship.id, name, sides=rules.threshold_die)) for name in ship.fallible]
    failed = tuple((name, die) for name, die in dice if die >= fails_on)
    ref.tell(Threshold(ship.id, tuple(rows), fails_on, failed))
    for name, _ in failed:
        failures.fail(ref, ship, name)
    for feature in procedures():
        feature.rows_lost(ref, ship, rows)
    core_systems.check_blocks(ref, ship, rows, fails_on)
