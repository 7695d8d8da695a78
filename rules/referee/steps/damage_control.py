"""Step 19: damage control (H5), then revival and core effects."""

from rules.mechanics.repairs import repair_number
from rules.orders.families.repairs import repair_parties
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import procedures
from rules.referee.steps import damage
from rules.views.facts import DriveSaved, Mended, RepairFailed


def repair_ships(ref: Referee) -> None:
    for ship in ref.ships:
        if ship.status != "active" or ship.decoy:
            continue
        for job, parties in repair_parties(ship, ref.orders_of(ship.side)).items():
            if ship.hull > ship.design.build.repair_hull_cost:
                _work_on(ref, ship, job, parties)
        damage.end_of_turn(ref, ship)


def _work_on(ref: Referee, ship: Ship, job: str, parties: int) -> None:
    die = ref.dice.roll("repair", ship.id, job)
    if die < repair_number(parties):
        ref.tell(RepairFailed(ship.id, job, parties, die))
        return
    ship.spent += ship.design.build.repair_hull_cost
    if job == "drive" and ship.now.strained:
        ship.now.strained = False
        ref.tell(DriveSaved(ship.id, die))
        return
    if job in ship.down:
        ship.down.remove(job)
        damage.lift_effect(ship, job)
    for feature in procedures():
        feature.mended(ship, job)
    ref.tell(Mended(ship.id, job, die))
