"""The captain's damage control."""

from msgspec.structs import replace

from rules.captain.draft import OrderDraft
from rules.captain.firepower import armament_of, fire_at
from rules.mechanics.repairs import MOST_PARTIES, parties
from rules.orders.families.repairs import Repair
from rules.pieces.ship import Ship

_WORTH_OF_A_DRIVE, _WORTH_OF_A_SCREEN = 2, 2.5


def _mending_worth(ship: Ship, job: str) -> float:
    """The fire that it would win back."""
    mended = replace(ship, down=[name for name in ship.down if name != job])
    gain = sum(fire_at(armament_of(mended), length) - fire_at(armament_of(ship), length) for length in (6, 18))
    return (
        gain
        + _WORTH_OF_A_DRIVE * (job == "drive") * ship.down.count("drive")
        + _WORTH_OF_A_SCREEN * (mended.screen - ship.screen)
    )


def repair(draft: OrderDraft) -> None:
    """Guns come before the helm. A ship whose life is at stake is left to the referee's order of jobs."""
    for ship in draft.view.fleet if draft.skill.shrewd else ():
        if ship.design.crewed and not {"power", "bridge", "life"} & set(ship.down):
            worths, free = {job: _mending_worth(ship, job) for job in ship.mendable}, parties(ship)
            for job in sorted(worths, key=lambda job: -worths[job]) if len(worths) > 1 else ():
                if worths[job] and free and draft.attempt(Repair(ship.id, job, min(MOST_PARTIES, free))):
                    free -= min(MOST_PARTIES, free)
