"""What a fleet costs, in the same words wherever it is shown. A total always counts the fighter surcharge."""

from collections import Counter

from bot.display.text.markup import escape, small
from bot.display.text.ship_sheet import summary, wear_words
from bot.shipyard.library import FleetDraft, SavedFleet, with_names
from rules.basics.geometry import divide_up
from rules.designs import pricing
from rules.designs.design import Design
from rules.pickup import MOST_POINTS, cost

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
            lines.append(small(f"Damaged: {wear_words(design)}"))
        if names := [escape(name) for ship, name in with_names(fleet) if name and ship == design]:
            lines.append(small(f"Named {', '.join(names)}"))
    return lines
