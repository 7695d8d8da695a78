from msgspec.structs import replace

from rules.captain.actors import Actor
from rules.captain.draft import OrderDraft
from rules.mechanics.repairs import MOST_PARTIES, parties
from rules.orders.families.repairs import Repair

_WORTH_OF_A_DRIVE, _WORTH_OF_A_SCREEN = 2, 2.5


def _mending_worth(before: Actor, job: str) -> float:
    """The fire that it would win back."""
    ship = before.ship
    after = Actor(replace(ship, down=[name for name in ship.down if name != job]))
    gain = sum(after.damage_at(length) - before.damage_at(length) for length in (6, 18))
    drive_hits = ship.down.count("drive") if job == "drive" else 0
    return gain + _WORTH_OF_A_DRIVE * drive_hits + _WORTH_OF_A_SCREEN * (after.ship.screen - ship.screen)


def repair(draft: OrderDraft) -> None:
    """Guns come before the helm. A ship whose life is at stake is left to the referee's order of jobs."""
    for ship in draft.view.fleet if draft.skill.shrewd else ():
        if not ship.design.crewed or len(ship.mendable) < 2 or {"power", "bridge", "life"} & set(ship.down):
            continue
        actor, free = Actor(ship), parties(ship)
        worths = {job: _mending_worth(actor, job) for job in ship.mendable}
        for job in sorted(worths, key=lambda job: -worths[job]):
            sent = min(MOST_PARTIES, free)
            if worths[job] and sent and draft.attempt(Repair(ship.id, job, sent)):
                free -= sent
