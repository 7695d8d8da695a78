"""The catalogue as the designer offers it: in categories, in plain words, and always with legal arcs."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.geometry import ARCS, arc_run
from rules.designs.catalogue import CATALOGUE, system_mass, system_points
from rules.designs.design import Design
from rules.designs.system import System


class Category(NamedTuple):
    title: str
    about: str
    kinds: dict[str, str]
    """Each with what it is for."""


CATEGORIES = {
    "guns": Category(
        "Guns",
        "Beams, torpedoes, needles and fire controls",
        {
            "beam": "A higher class has more dice and range",
            "torpedo": "One heavy hit that ignores screens",
            "needle": "Picks off one system at close range",
            "subpack": "A short-range burst, with limited shots",
            "nova": "Sweeps all that is dead ahead, out to 72",
            "wave": "Charges, then sweeps dead ahead to 36",
            "fc": "Guns need one for each target",
        },
    ),
    "defences": Category(
        "Defences",
        "Screens and point defence",
        {
            "screen": "Weakens beams; a third is a spare",
            "reflex": "May throw beams back at the firer",
            "pds": "Shoots at fighters and missiles",
            "adfc": "Lets point defence cover nearby friends",
            "minesweeper": "Clears the mines on its course",
        },
    ),
    "missiles": Category(
        "Missiles",
        "Salvo launchers, magazines, racks and single missiles",
        {
            "sml": "Needs a magazine",
            "magazine": "Feeds the salvo launchers",
            "smr": "Holds its own salvo",
            "missile": "Flies on its own",
            "minelayer": "Leaves mines in its wake",
        },
    ),
    "fighters": Category("Fighters", "Bays, with their groups", {"bay": "Holds a group of six"}),
    "sensors": Category(
        "Sensors and deception",
        "Sensors, ECM, stealth, cloaks and decoys",
        {
            "enhanced": "Better than the basic sensors",
            "superior": "The best that a moving ship can carry",
            "array": "Only for a ship of thrust 0",
            "relay": "Lends idle sensors to friends",
            "ecm": "Jams enemy sensors",
            "areaecm": "Jams for nearby friends too",
            "stealth": "Makes the ship look smaller",
            "weasel": "Makes the ship look larger",
            "decoy": "A false contact",
            "cloak": "Hides the ship, if the battle allows cloaks",
        },
    ),
    "alien": Category(
        "Alien systems",
        "K-guns, pulsers, plasma and their kin",
        {
            "kgun": "Ignores screens",
            "mkp": "A kinetic pack, with limited shots",
            "scattergun": "Close defence, with limited shots",
            "pulser": "Tuned for long, medium or close range",
            "plasma": "A bolt that bursts over an area",
            "shroud": "A defensive cloud",
        },
    ),
    "living": Category(
        "Bioship organs",
        "For a living ship of thrust 0, with a generator",
        {
            "generator": "Makes it a bioship, and powers all the rest",
            "drivenode": "Turns power into thrust",
            "stinger": "Turns power into beam dice",
            "pod": "Spits lances and leeches, for biomass",
            "spicule": "Point defence, for 1 power",
            "cortex": "Its fire control",
            "screennode": "A screen, while it is powered",
            "womb": "Grows drones from biomass",
        },
    ),
    "other": Category(
        "FTL and holds",
        "FTL drive, streamlining, cargo and tenders",
        {
            "ftl": "For travel between stars",
            "streamlining": "For entering an atmosphere",
            "cargo": "A hold",
            "tender": "A bay for small craft",
            "tug": "Tows through FTL; no use in battle",
            "ortillery": "Bombards planets; no use in battle",
        },
    ),
}

_CLASSES_OFFERED = 6
_FIRST_AMOUNTS = {"generator": 12, "magazine": 3, "cargo": 10, "tender": 6, "decoy": 40, "minelayer": 3, "tug": 50}
_SIZE_WORDS = {
    "minelayer": "mines",
    "tug": "tows",
    "generator": "power",
    "magazine": "salvos",
    "cargo": "mass",
    "tender": "mass",
    "weasel": "signature",
    "decoy": "signature",
}
_VARIANT_WORDS = {
    "er": "extended range",
    "longrange": "long-range",
    "emp": "EMP",
    "l": "long",
    "m": "medium",
    "c": "close",
}


def size_word(system: System) -> str:
    return _SIZE_WORDS.get(system.kind, "class")


def title(system: System) -> str:
    item = CATALOGUE[system.kind]
    name = item.title[0].upper() + item.title[1:] + (f"-{system.size}" if item.classes else "")
    variant = _VARIANT_WORDS.get(system.variant, system.variant)
    if system.kind == "decoy" and variant:
        variant = f"in a {variant}"
    if system.kind == "bay":
        variant = variant or "empty"
    details = [f"{size_word(system)} {system.size}" if item.amounts else "", variant]
    return f"{name} ({', '.join(filter(None, details))})" if any(details) else name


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


def offers(kind: str, design: Design) -> list[System]:
    """Each form of that kind, as it would be if it were fitted next."""
    item, system_id = CATALOGUE[kind], f"{kind}{len(design.fitted(kind)) + 1}"
    amount = min(_FIRST_AMOUNTS.get(kind, 2 * design.mass), item.amounts[-1]) if item.amounts else 0
    sizes = item.classes[:_CLASSES_OFFERED] or [amount]
    return [legal(System(system_id, kind, size, variant)) for size in sizes for variant in item.variants]


def cost(system: System, design: Design) -> str:
    return f"{system_mass(system, design.mass)} mass, {system_points(system, design.mass)} points"
