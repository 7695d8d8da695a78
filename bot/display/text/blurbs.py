"""What the designer says of each kind of system."""

from bot.display.hooks import SystemWords, added
from bot.display.text.words import applying
from rules.basics.geometry import ARCS
from rules.basics.text import listed
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.design import Design
from rules.designs.system import System
from rules.designs.weapon import BeamDice, Weapon
from rules.mechanics.weapons import reach

_SYSTEMS = {
    "beam": SystemWords("A higher class has more dice and range"),
    "torpedo": SystemWords("One heavy hit that ignores screens"),
    "needle": SystemWords("Picks off one system at close range"),
    "subpack": SystemWords("A short-range burst, with limited shots"),
    "fc": SystemWords("Guns need one for each target, and torpedoes their own"),
    "screen": SystemWords("Weakens beams; a third is a spare"),
    "pds": SystemWords("Shoots at fighters and missiles"),
    "adfc": SystemWords("Lets point defence cover nearby friends"),
    "sml": SystemWords("Needs a magazine"),
    "magazine": SystemWords("Feeds the salvo launchers", "salvos", {"er": "extended range"}),
    "smr": SystemWords("Holds its own salvo", variants={"er": "extended range"}),
    "missile": SystemWords("Flies on its own", variants={"emp": "EMP"}),
    "enhanced": SystemWords("Better than the basic sensors"),
    "superior": SystemWords("The best that a moving ship can carry"),
    "array": SystemWords("Only for a ship of thrust 0"),
    "relay": SystemWords("Lends idle sensors to friends"),
    "ecm": SystemWords("Jams enemy sensors"),
    "areaecm": SystemWords("Jams for nearby friends too"),
    "stealth": SystemWords("Harder to hit, and looks smaller"),
    "weasel": SystemWords("Makes the ship look larger", "signature"),
    "decoy": SystemWords("A false contact", "signature", {"bay": "in a bay", "magazine": "in a magazine"}),
    "kgun": SystemWords("Ignores screens"),
    "mkp": SystemWords("A kinetic pack, with limited shots"),
    "scattergun": SystemWords("Close defence, with limited shots"),
    "pulser": SystemWords("Tuned for long, medium or close range", variants={"l": "long", "m": "medium", "c": "close"}),
    "plasma": SystemWords("A bolt that bursts over an area"),
    "ftl": SystemWords("For travel between stars"),
    "streamlining": SystemWords("For entering an atmosphere"),
    "cargo": SystemWords("A hold", "mass"),
    "tender": SystemWords("A bay for small craft", "mass"),
    "tug": SystemWords("Tows through FTL; no use in battle", "tows"),
    "ortillery": SystemWords("Bombards planets; no use in battle"),
}


def system_words(kind: str, variant: str = "") -> SystemWords:
    """A plain gun needs none written, since its traits describe it."""
    written = _SYSTEMS | dict(added(lambda feature: feature.systems.items()))
    if words := written.get(f"{kind} {variant}") or written.get(kind):
        return words
    item, weapon = CATALOGUE[kind], WEAPONS[kind]
    largest = System("", kind, max(item.classes, default=0), item.default or item.variants[0])
    traits = {
        f"Reaches {'up to ' if item.classes else ''}{reach(largest)} mu": True,
        "ignores screens": isinstance(weapon.effect, BeamDice) and not weapon.effect.screened,
        "picks off one system": weapon.picks_system,
        "needs no fire control": not weapon.control,
        "also defends": item.defence(largest),
        "has limited shots": item.shots,
    }
    return SystemWords(listed(applying(traits)))


def fitting_title(system: System) -> str:
    item, words = CATALOGUE[system.kind], system_words(system.kind)
    noun = item.title_of(system.variant)
    name = noun[0].upper() + noun[1:] + (f"-{system.size}" if item.classes else "")
    amount = f"{words.size} {system.size}" if item.amounts else ""
    variant = "" if system.variant in item.forms else words.variants.get(system.variant, system.variant)
    details = ", ".join(filter(None, [amount, variant]))
    return f"{name} ({details})" if details else name


def fitting_label(system: System) -> str:
    arcs = "all round" if system.arcs == ARCS else " ".join(system.arcs)
    return fitting_title(system) + (f", {arcs}" if arcs else "")


def control_families(design: Design) -> list[str]:
    """The sorts of weapon that it has, of which no two can share a fire control."""
    families = (weapon.control for kind, weapon in WEAPONS.items() if design.fitted(kind))
    return list(dict.fromkeys(filter(None, families)))


def own_controls(design: Design) -> str:
    apart = [family for family in control_families(design) if family != Weapon.control]
    return f"{listed(apart)} need one of their own" if apart else "each target takes one"
