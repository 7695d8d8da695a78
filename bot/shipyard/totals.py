"""What a fleet costs, in the same words wherever it is shown. A total always counts the fighter surcharge."""

from collections import Counter

from bot.display.text.markup import escape
from bot.display.text.ship_sheet import summary
from rules.designs import pricing
from rules.designs.design import Design
from rules.pickup import cost


def surcharge_on(ships: list[Design], surcharge: int) -> int:
    carriers = [ship for ship in ships if ship.fitted("bay")]
    return cost(carriers, surcharge) - cost(carriers, 0)


def surcharge_note(ships: list[Design], surcharge: int) -> str:
    extra = surcharge_on(ships, surcharge)
    return f" (including {extra} of fighter surcharge)" if extra else ""


def total(ships: list[Design], surcharge: int) -> str:
    return f"{cost(ships, surcharge)} points{surcharge_note(ships, surcharge)}"


def _plus(design: Design, surcharge: int) -> str:
    extra = surcharge_on([design], surcharge)
    return f" + {extra} surcharge" if extra else ""


def price(design: Design, surcharge: int) -> str:
    return f"{pricing.points(design)}{_plus(design, surcharge)}"


def roster(ships: list[Design], surcharge: int) -> list[str]:
    return [
        f"{number} x {escape(design.name)} · {summary(design)}{_plus(design, surcharge)}"
        + (" · **illegal**" if pricing.problems(design) else "")
        for design, number in Counter(ships).items()
    ]
