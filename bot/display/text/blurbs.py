"""What the designer says of each kind of system."""

from bot.display.hooks import SystemWords, added
from bot.display.text.words import applying
from rules.basics.text import listed
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.system import System
from rules.designs.weapon import BeamDice
from rules.mechanics.weapons import reach

_SYSTEMS = {
    "beam": SystemWords("A higher class has more dice and range"),
    "torpedo": SystemWords("One heavy hit that ignores screens"),
    "needle": SystemWords("Picks off one system at close range"),
    "subpack": SystemWords("A short-range burst, with limited shots"),
    "fc": SystemWords("Guns need one for each target"),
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
