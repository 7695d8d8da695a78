"""Step 19: damage control (H5), then revival and core effects."""

from rules.facts import DriveSaved, Mended, RepairFailed
from rules.orders.model import Repair
from rules.repairs import repair_number, staffing
from rules.steps import core
from rules.steps.referee import Referee


def damage_control(ref: Referee) -> None:
    for key in sorted(ref.state.ships):
        ship = ref.state.ships[key]
        if ship.status != "active" or ship.decoy:
            continue
        for job, parties in staffing(ship, ref.written(Repair, key)).items():
            die = ref.dice.roll("repair", key, job)
            if die < repair_number(parties):
                ref.tell(RepairFailed(key, job, parties, die))
            elif job == "drive" and ship.now.strained:
                ship.now.strained = False
                ref.tell(DriveSaved(key, die))
            else:
                ship.down.remove(job)
                core.lift_effect(ship, job)
                ref.tell(Mended(key, job, die))
        core.end_of_turn(ref, ship)
