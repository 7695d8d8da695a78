"""The catalogue as the designer offers it: in categories, in plain words, and always with legal arcs."""

from typing import get_args

from msgspec.structs import replace

from bot.display.hooks import DesignMenu, ShelfWords, added, features
from rules.basics.geometry import ARCS, arc_run
from rules.designs.catalogue import CATALOGUE, system_mass, system_points
from rules.designs.design import Design
from rules.designs.notation import write_system
from rules.designs.system import System
from rules.designs.system_type import Shelf, SystemType, percent

_CATEGORIES = {
    "guns": ShelfWords("Guns", "Beams, torpedoes, needles, later guns and fire controls"),
    "defences": ShelfWords("Defences", "Screens and point defence"),
    "missiles": ShelfWords("Missiles", "Salvo launchers, magazines, racks and single missiles"),
    "sensors": ShelfWords("Sensors and deception", "Sensors, ECM, stealth, cloaks and decoys"),
    "alien": ShelfWords("Alien systems", "K-guns, pulsers, plasma and their kin"),
    "other": ShelfWords("FTL and holds", "FTL drive, streamlining, cargo and tenders"),
    "later": ShelfWords("Later systems", "Guns and hulls from newer editions. A battle may bar them"),
}
_CLASSES_OFFERED = 6


def least_hull(mass: int) -> int:
    return percent(mass, 10)


def like(design: Design, written: str) -> list[System]:
    return [system for system in design.systems if write_system(system) == written]


def categories() -> dict[str, ShelfWords]:
    words = _CATEGORIES | {key: one for feature in features() for key, one in feature.shelves.items()}
    return {key: words[key] for key in get_args(Shelf)}


def _variants_in(category: str, item: SystemType) -> list[str]:
    """A later gun is also where a player looks for guns."""
    shelves = (category, "later") if category == "guns" and item.weapon else (category,)
    return [variant for variant in item.variants if item.shelf_of(variant) in shelves]


def kinds_in(category: str) -> list[str]:
    return [kind for kind, item in CATALOGUE.items() if _variants_in(category, item)]


def design_menus(design: Design) -> list[DesignMenu]:
    return added(lambda feature: feature.design_menus(design))


def arc_counts(system: System) -> tuple[int, ...]:
    allowed = CATALOGUE[system.kind].arcs
    return allowed(system) if allowed else ()


def covering(system: System, width: int) -> System:
    """With that many arcs, facing as nearly as it can the same way."""
    middle = system.arcs[(len(system.arcs) - 1) // 2] if 0 < len(system.arcs) < len(ARCS) else "F"
    return replace(system, arcs=arc_run(ARCS[ARCS.index(middle) - (width - 1) // 2], width))


def legal(system: System) -> System:
    counts = arc_counts(system)
    return covering(system, counts[0]) if counts and len(system.arcs) not in counts else system


def offers(kind: str, category: str, design: Design) -> list[System]:
    """Each sort of that kind in the category, as it would be if it were fitted next."""
    item, system_id = CATALOGUE[kind], f"{kind}{len(design.fitted(kind)) + 1}"
    amount = min(item.first_amount or 2 * design.mass, item.amounts[-1]) if item.amounts else 0
    sizes = item.classes[:_CLASSES_OFFERED] or [amount]
    variants = _variants_in(category, item)
    return [legal(System(system_id, kind, size, variant)) for size in sizes for variant in variants]


def cost(system: System, design: Design) -> str:
    return f"{system_mass(system, design.mass)} mass, {system_points(system, design.mass)} points"
