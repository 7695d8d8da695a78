"""What a design or a fleet costs and what it cannot do, in the same words wherever it is shown."""

from collections import Counter

from bot.display.text.builds import build_words
from bot.display.text.markup import escape, small
from bot.display.text.reasons import worded
from bot.display.text.ship_sheet import counted_wear, summary
from bot.display.text.words import some_of
from bot.shipyard.library import FleetDraft, SavedFleet, with_names
from rules.basics.geometry import divide_up
from rules.basics.reasons import Reason
from rules.designs import pricing
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.design import Design
from rules.pickup import FleetTerms, cost, fleet_faults
from rules.pieces.setup import MOST_POINTS

DEFAULT_POINTS = 600
LIMIT_STEP = 100


def limit_for(ships: list[Design], surcharge: int) -> int:
    """A round one that holds them."""
    enough = LIMIT_STEP * divide_up(cost(ships, surcharge), LIMIT_STEP)
    return min(MOST_POINTS, max(DEFAULT_POINTS, enough))


def surcharge_on(ships: list[Design], surcharge: int) -> int:
    carriers = [ship for ship in ships if ship.full_groups]
    return cost(carriers, surcharge) - cost(carriers, 0)


def surcharge_note(ships: list[Design], surcharge: int) -> str:
    extra = surcharge_on(ships, surcharge)
    return f" (including {extra} of fighter surcharge)" if extra else ""


def total(ships: list[Design], surcharge: int) -> str:
    """It always counts the fighter surcharge."""
    return f"{cost(ships, surcharge)} points{surcharge_note(ships, surcharge)}"


def damage_note(ships: list[Design]) -> str:
    damaged = sum(bool(ship.wear) for ship in ships)
    return f" ({damaged} damaged)" if damaged else ""


def _plus(design: Design, surcharge: int) -> str:
    extra = surcharge_on([design], surcharge)
    return f" + {extra} surcharge" if extra else ""


def price(design: Design, surcharge: int) -> str:
    return f"{pricing.points(design)}{_plus(design, surcharge)}"


def roster(fleet: SavedFleet | FleetDraft) -> list[str]:
    lines = []
    for design, number in Counter(fleet.ships).items():
        illegal = " · **illegal**" if pricing.problems(design) else ""
        lines.append(f"{number} x {escape(design.name)} · {summary(design)}{_plus(design, fleet.surcharge)}{illegal}")
        if design.wear:
            lines.append(small(f"Damaged: {counted_wear(design)}"))
        if names := [escape(name) for ship, name in with_names(fleet) if name and ship == design]:
            lines.append(small(f"Named {', '.join(names)}"))
    return lines


def shortcomings(design: Design) -> list[str]:
    """Legal, but unlikely to be meant."""
    fitted = [CATALOGUE[system.kind] for system in design.systems]
    # What serves as a bay makes its own groups.
    unarmed = not design.full_groups and not any(item.is_armament or item.serves_as == "bay" for item in fitted)
    aimed = any(weapon.control and design.fitted(kind) for kind, weapon in WEAPONS.items())
    cannot_aim = aimed and not design.fitted("fc")
    return list(build_words(design).shortcomings(design, unarmed, cannot_aim))


def faults_anywhere(ships: list[Design]) -> list[Reason]:
    """What keeps a fleet out of every battle, whatever its terms."""
    return fleet_faults(ships, FleetTerms(MOST_POINTS, surcharge=0, cloaks=True))


def illegal_mark(ships: list[Design]) -> str:
    return " · illegal" if faults_anywhere(ships) else ""


def why_it_cannot_fight(ships: list[Design]) -> list[str]:
    faults = faults_anywhere(ships)
    more = f" That is 1 of {len(faults)} faults." if faults[1:] else ""
    return [f"**Illegal**, so it cannot fight: {escape(worded(faults[0]))}.{more}"] if faults else []


def not_offered(designs: list[Design], offered: list[Design], cloaks: bool) -> list[str]:
    """For a menu of ships: which of its shelf are missing from it, and why."""
    missing = [design for design in designs if design not in offered]
    illegal = [design for design in missing if pricing.problems(design)]
    cloaked = [design for design in missing if design.needing("cloaks") and not cloaks and design not in illegal]
    dear = [design for design in missing if design not in (*illegal, *cloaked)]
    groups = {
        "Illegal until changed in `/fleet list`": illegal,
        "Cloaks are not allowed here": cloaked,
        "Beyond what is left": dear if offered else [],
    }
    return [small(f"{why}: {some_of([escape(one.name) for one in group])}.") for why, group in groups.items() if group]
