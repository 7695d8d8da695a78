"""Power, drones and leeches, as they are reported."""

from bot.display.text.lines import Line, Weight
from rules.features.bioships.facts import (
    BioshipFact,
    DronesAbsorbed,
    DronesGrown,
    GeneratorLost,
    LeechClung,
    LeechFed,
    PowerShared,
)
from rules.pieces.pools import POOL_NAMES, Pools


def pool_words(pools: Pools) -> str:
    return ", ".join(f"{name} {getattr(pools, name)}" for name in POOL_NAMES if getattr(pools, name)) or "none used"


def bioship_line(ship: str, fact: BioshipFact) -> Line | None:
    match fact:
        case PowerShared():
            return Line(f"{ship} last shared its power as {pool_words(fact.pools)}.", Weight.ASIDE)
        case DronesGrown():
            return Line(f"{ship} grows drone group {fact.group}, which can launch in the next turn.")
        case DronesAbsorbed():
            return Line(f"{ship} absorbs {fact.group}, and regains {fact.biomass} biomass.")
        case GeneratorLost():
            return Line(f"{ship} loses {fact.generator}, and is down to {fact.power_left} power.", Weight.IMPORTANT)
        case LeechClung():
            return Line(f"**A leech clings to {ship}**, until `{fact.leech}` is repaired.", Weight.IMPORTANT)
        case LeechFed():
            return None  # in `story_fire`
