"""How a ship is described, where that depends on how it is made."""

from collections.abc import Iterable, Iterator
from itertools import product

from bot.display.hooks import Chip, Offer, Phrase, features
from bot.display.text.words import applying, system_name
from rules.basics.text import count
from rules.designs.design import Design
from rules.designs.system import ALTERNATE_CORE, CORE, System
from rules.designs.system_type import Build
from rules.designs.wear import Wear
from rules.mechanics.repairs import MOST_PARTIES, jobs, repair_number
from rules.orders.families.gunnery import Fire
from rules.orders.families.repairs import Dump, Repair
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship

_CHECKS_SPELLED_OUT = 2


class BuildWords:
    """For the usual build, a crewed machine. A feature with another overrides what differs."""

    build: type[Build] = Build
    hull = "hull"
    armour = "armour"
    craft = "fighter"
    launch_note = ""
    unplotted_thrust = "thrust"
    replaces_groups = False
    drawn_apart: tuple[str, ...] = ()
    """The kinds of system that get no chip of their own."""

    def drive(self, design: Design) -> str:
        return f"thrust {design.thrust}"

    def complement(self, ship: Condition) -> str:
        return f"crew {len(ship.crew)}"

    def thrust(self, ship: Condition) -> str:
        design = ship.design
        left = f"{ship.thrust} of " if "drive" in ship.down else ""
        return f"{left}{design.thrust}{'A' if design.advanced else ''}"

    def hull_lost(self, wear: Wear) -> int:
        return wear.damage

    def system_state(self, ship: Condition, system: System) -> str:
        return ""

    def blocks(self, ship: Condition) -> dict[str, list[list[Chip]]]:
        """The lines of chips below the hull on a status display, under their headings."""
        blocks = {_core_heading(ship.design): CORE}
        if ship.design.rules.alternate_core:
            blocks["alternate core: at every threshold"] = ALTERNATE_CORE
        return {
            title: [[Chip(name, _bare(name), "for good" if name in ship.wrecked else "") for name in block]]
            for title, block in blocks.items()
        }

    def repair(self, ship: Ship, order: Repair) -> Phrase:
        parties, job = order.parties or 0, system_name(order.system, ship.design)
        return Phrase(
            "puts", "Put", f"{count(parties, 'party', 'parties')} on {job}, needing {repair_number(parties)}+"
        )

    def repair_offers(self, ship: Ship) -> Iterator[Offer]:
        for job, parties in product(jobs(ship), range(MOST_PARTIES, 0, -1)):
            label = f"Mend {system_name(job, ship.design)}: {count(parties, 'party', 'parties')}"
            yield Offer(Repair(ship.id, job, parties), label, f"works on {repair_number(parties)}+")
        yield Offer(Dump(ship.id))

    def shortcomings(self, design: Design, unarmed: bool, cannot_aim: bool) -> Iterable[str]:
        defended = design.fitted("pds") or design.fitted("pulser")
        faults = {
            "With thrust 0, it cannot change speed or course.": not design.has_drive,
            "It has no weapon.": unarmed,
            "Its guns need a fire control.": cannot_aim,
            "Its salvo launcher needs a magazine.": design.fitted("sml") and not design.fitted("magazine"),
            "Its magazine needs a salvo launcher.": design.fitted("magazine") and not design.fitted("sml"),
            "Its ADFC needs point defence to direct.": design.fitted("adfc") and not defended,
        }
        return applying(faults)

    def load(self, order: Fire) -> str:
        """To follow the weapons of a fire order."""
        return ""

    def loadings(self, order: Fire, weapon: System) -> list[Fire]:
        return [order]


def _bare(system: str) -> str:
    return system_name(system).removeprefix("the ")


def _core_heading(design: Design) -> str:
    """The last row destroys the ship, so it has no check."""
    rules = design.rules
    numbers = {row: rules.core_number(range(row, row + 1)) for row in range(1, len(design.row_ends))}
    checks = [f"{number}+ at row {row}" for row, number in numbers.items() if number]
    title = "core" if rules.core_block else "core, a die each"
    if len(checks) > _CHECKS_SPELLED_OUT:
        checks = [checks[0], f"down to {checks[-1]}"]
    return f"{title}: {', '.join(checks)}" if checks else "core: too small a hull for a check"


def build_words(design: Design) -> BuildWords:
    others = (feature.build for feature in features())
    return next((words for words in others if words and isinstance(design.build, words.build)), BuildWords())
