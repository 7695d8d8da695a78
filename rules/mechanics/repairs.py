"""H5: the jobs on a ship, and who works on them."""

from collections.abc import Mapping

from rules.designs.catalogue import CATALOGUE, system_points
from rules.pieces.abilities import hooks, overruled
from rules.pieces.ship import Ship

MOST_PARTIES = 3
REVIVAL_TOTAL = 5
POWER_BLOWS_ON = 5


def repair_number(party_count: int) -> int:
    """The least that mends."""
    return 7 - party_count


def parties(ship: Ship) -> int:
    return 0 if ship.now.emergency_made else len(ship.crew)


def jobs(ship: Ship) -> list[str]:
    """In the order that unordered parties take them."""
    design = ship.design
    broken = {*ship.mendable, *(["drive"] if ship.now.strained else [])}
    controls = [] if ship.working("fc") else [fc.id for fc in design.fitted("fc") if fc.id in broken][:1]
    screens = [system.id for system in design.systems if CATALOGUE[system.kind].mended_early]
    afflictions = overruled(hooks().afflictions, ship, list[str]())
    broken.update(afflictions)
    systems = {system.id: system for system in design.systems if system.id in broken} | dict(design.parts)
    dearest = sorted(systems, key=lambda name: -system_points(systems[name], design.mass))
    urgent = [*afflictions, "bridge", "life", "drive", *controls, *screens, "computer", "sensors", "comms"]
    return [name for name in dict.fromkeys(["power", *ship.standing.repair_first, *urgent, *dearest]) if name in broken]


def staffing(ship: Ship, written: Mapping[str, int]) -> dict[str, int]:
    """The parties on each job: as written, and the rest three at a time."""
    if not ship.design.crewed:
        # A job that is paid for mends on the same roll as one with a full party.
        return dict.fromkeys(overruled(hooks().jobs_paid, ship, [*written, *jobs(ship)]), MOST_PARTIES)
    staffed = dict(written)
    left = parties(ship) - sum(staffed.values())
    for job in jobs(ship):
        if left > 0 and job not in staffed:
            staffed[job] = min(MOST_PARTIES, left)
            left -= staffed[job]
    return staffed
