"""Bioships: their power, drones and leeches."""

from collections.abc import Iterator

from bot.display.hooks import Feature, ShelfWords, SystemWords
from bot.display.text.templates import Sentences
from rules.designs.design import Design
from rules.features.bioships.model import ATTACK_POWER, GROW_POWER, drones_biomass
from rules.features.bioships.systems import generators, organ_mass, thrust_cost

SENTENCES: Sentences = {}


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
