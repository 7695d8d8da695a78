"""Step 19: damage control (H5), then revival and core effects."""

from rules.mechanics.repairs import repair_number
from rules.orders.families.repairs import repair_parties
from rules.referee.context import Referee
from rules.referee.steps import core_systems
from rules.views.facts import DriveSaved, Mended, RepairFailed


def damage_control(ref: Referee) -> None:
    for key in sorted(ref.state.ships):
        ship = ref.state.ships[key]
        if ship.status != "active" or ship.decoy:
            continue
        for job, parties in repair_parties(ship, ref.orders.get(ship.side, ())).items():
            if ship.design.bioship and ship.hull == 1:
                break
            die = ref.dice.roll("repair", key, job)
            ship.spent += ship.design.bioship and die >= repair_number(parties)
            if die < repair_number(parties):
                ref.tell(RepairFailed(key, job, parties, die))
            elif job == "drive" and ship.now.strained:
                ship.now.strained = False
                ref.tell(DriveSaved(key, die))
            elif job in dict(ship.leeches):
                ship.leeches = tuple(leech for leech in ship.leeches if leech[0] != job)
                ref.tell(Mended(key, job, die))
            else:
                ship.down.remove(job)
                core_systems.lift_effect(ship, job)
                ref.tell(Mended(key, job, die))
        core_systems.end_of_turn(ref, ship)
