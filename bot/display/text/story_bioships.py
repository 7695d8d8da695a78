"""Power, drones and leeches, as they are reported."""

from bot.display.text.lines import Line, Weight
from rules.pieces.pools import POOL_NAMES, Pools
from rules.views import bioship_facts as f


def pool_words(pools: Pools) -> str:
    return ", ".join(f"{name} {getattr(pools, name)}" for name in POOL_NAMES if getattr(pools, name)) or "none used"


def bioship_line(ship: str, fact: f.BioshipFact) -> Line | None:
    match fact:
        case f.PowerShared():
            return Line(f"{ship} last shared its power as {pool_words(fact.pools)}.", Weight.ASIDE)
        case f.DronesGrown():
            return Line(f"{ship} grows drone group {fact.group}, which can launch in the next turn.")
        case f.DronesAbsorbed():
            return Line(f"{ship} absorbs {fact.group}, and regains {fact.biomass} biomass.")
        case f.GeneratorLost():
            return Line(f"{ship} loses {fact.generator}, and is down to {fact.power_left} power.", Weight.IMPORTANT)
        case f.LeechClung():
            return Line(f"**A leech clings to {ship}**, until `{fact.leech}` is repaired.", Weight.IMPORTANT)
        case f.LeechFed():
            return None  # in `story_fire`
