"""Bioships: their power, drones and leeches."""

from collections.abc import Iterator

from bot.display.hooks import Feature, ShelfWords, SystemWords
from bot.display.text.templates import Sentences
from rules.designs.design import Design
from rules.features.bioships.model import ATTACK_POWER, GROW_POWER, drones_biomass
from rules.features.bioships.orders import BadBioshipOrder, SharedFor
from rules.features.bioships.systems import generators, organ_mass, thrust_cost

SENTENCES: Sentences = {
    BadBioshipOrder.NOT_A_BIOSHIP: "{ship} is not a bioship",
    BadBioshipOrder.NO_POOLS: "that needs pools and amounts: move, attack, defence, repair",
    BadBioshipOrder.POOL_TWICE: "that names a pool twice",
    BadBioshipOrder.TOO_MUCH_SHARED: "{ship} has {power} power, and that shares out {total}",
    BadBioshipOrder.PLOT_UNPAID: "{ship}'s plot takes {cost} from the move pool, which has {pool}",
    BadBioshipOrder.JUMP_UNPAID: "{ship}'s jump takes {cost} from the move pool, which has {pool}",
    BadBioshipOrder.TOO_WEAK_TO_JUMP: "a jump takes {cost} power, and {ship} has {power}",
    BadBioshipOrder.WOMB_FULL: "{womb} is not empty",
    BadBioshipOrder.NO_EMPTY_WOMB: "{ship} has no empty womb that works",
    BadBioshipOrder.NO_BIOMASS_TO_GROW: "a group takes {cost} biomass, and {ship} cannot spend its last",
    BadBioshipOrder.NO_POWER_TO_GROW: "a group takes {cost} from the repair pool, and {ship} has too little for that",
    BadBioshipOrder.MIXED_LOADS: "give each stinger's dice, and each kind of pod, an order of its own",
    BadBioshipOrder.NO_DICE: "a stinger fires at least 1 die",
    BadBioshipOrder.ATTACK_UNPAID: "that takes {cost} attack power, and {ship} has {left} left",
    BadBioshipOrder.NO_ATTACK_POWER: "{ship} has {left} attack power left",
    BadBioshipOrder.TOO_FEW_DICE: "{ship} has {left} attack power left, which buys {dice:#die/dice} at {length:.1f} mu",
    BadBioshipOrder.REPAIR_UNPAID: "{job} takes {cost} repair power, and {ship} has {left} left",
    BadBioshipOrder.LAST_BIOMASS: "{ship} cannot spend its last biomass",
    SharedFor.SCREENS: "Screens, then attack",
    SharedFor.ATTACK: "All spare power to attack",
    SharedFor.SPARE_THRUST: "Keep {thrust} thrust for mid-turn",
    SharedFor.REPAIRS: "Mend {jobs:commas}",
}


def _shortcomings(design: Design, unarmed: bool, cannot_aim: bool) -> Iterator[str]:
    power = sum(generators(design).values())
    if not design.has_drive:
        yield "It cannot change speed or course without a drive node."
    elif not design.top_thrust:
        yield f"Its drive node needs {thrust_cost(design, 1)} power, and it has {power}."
    if unarmed:
        yield "It has no weapon: give it a stinger, a pod or a womb."
    if cannot_aim:
        yield "It cannot aim without a cortex."
    for kind, title, needed in (
        ("pod", "pod", ATTACK_POWER["pod"]),
        ("womb", "womb", GROW_POWER),
        ("screennode", "screen node", organ_mass(design, "screennode")),
    ):
        if design.fitted(kind) and power < needed:
            yield f"Its {title} needs {needed} power, and it has {power}."
    if design.fitted("womb") and design.boxes <= drones_biomass(design):
        yield f"Its womb needs a hull of at least {drones_biomass(design) // 2 + 1} to grow drones from."


FEATURE = Feature(
    sentences=SENTENCES,
    systems={
        "generator": SystemWords("Makes it a bioship, and powers all the rest", "power"),
        "drivenode": SystemWords("Turns power into thrust"),
        "stinger": SystemWords("Turns power into beam dice"),
        "pod": SystemWords("Spits lances and leeches, for biomass"),
        "spicule": SystemWords("Point defence, for 1 power"),
        "cortex": SystemWords("Its fire control"),
        "screennode": SystemWords("A screen, while it is powered"),
        "womb": SystemWords("Grows drones from biomass"),
    },
    shelves={"living": ShelfWords("Bioship organs", "For a living ship of thrust 0, with a generator")},
    shortcomings=lambda design, *lacks: list(_shortcomings(design, *lacks)) if design.bioship else None,
)
