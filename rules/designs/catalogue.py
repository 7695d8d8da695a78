"""D1 and D4: every system that a design may carry, with its mass, price, arcs and shots."""

from collections.abc import Iterator
from enum import auto
from typing import TYPE_CHECKING

from rules.basics.geometry import divide_rounded
from rules.basics.reasons import Reason, Why
from rules.designs.guns import GUNS
from rules.designs.system import System
from rules.designs.system_type import AMOUNTS, Build, Equipment, SystemType, covers, flat, its_size, per_mass, percent
from rules.designs.weapon import PDS
from rules.features import declared

if TYPE_CHECKING:
    from rules.designs.design import Design

MAX_DECOY_SIGNATURE = 50


class Misfit(Why):
    """Why a system cannot be in that design."""

    SIGNATURE_TOO_SMALL = auto()
    SIGNATURE_TOO_LARGE = auto()
    NEEDS_THRUST_0 = auto()
    NEEDS_FTL = auto()
    NEEDS_A_BAY = auto()
    NEEDS_A_LAUNCHER = auto()


def _screen_mass(system: System, ship_mass: int) -> int:
    one, two = max(3, percent(ship_mass, 5)), max(6, percent(ship_mass, 10))
    return {"screen1": one, "screen2": two - one}.get(system.id, percent(ship_mass, 5))


def _signature_points(system: System, _: int) -> int:
    return divide_rounded(system.size, 3) + (3 if system.kind == "decoy" and system.variant != "bay" else 0)


def _weasel_faults(weasel: System, design: "Design") -> Iterator[Reason]:
    if weasel.size <= design.mass:
        yield Misfit.SIGNATURE_TOO_SMALL(short=design.mass + 1 - weasel.size)


def _decoy_faults(decoy: System, design: "Design") -> Iterator[Reason]:
    if decoy.size > MAX_DECOY_SIGNATURE:
        yield Misfit.SIGNATURE_TOO_LARGE(over=decoy.size - MAX_DECOY_SIGNATURE, most=MAX_DECOY_SIGNATURE)
    if decoy.variant == "bay" and decoy.id not in design.decoy_bays:
        yield Misfit.NEEDS_A_BAY()
    if decoy.variant == "magazine" and not design.fitted("sml"):
        yield Misfit.NEEDS_A_LAUNCHER()


_SYSTEMS = {
    "fc": SystemType(
        "fire control", "guns", flat(1), flat(4),
        names=("firecon", "fire con", "fire-con", "fcs", "firecontrol", "fire control system"),
    ),
    "screen": SystemType(
        "screen", "defences", _screen_mass, per_mass(3), names=("shield", "screen generator"), mended_early=True
    ),
    "pds": SystemType(
        "point defence", "defences", flat(1), flat(3), names=("pd", "point defense", "pdaf"), defence=lambda _: PDS
    ),
    "adfc": SystemType(
        "area defence control", "defences", flat(2), flat(8),
        design_names=("area defence fire control", "area defense fire control", "area defense control", "adfcs"),
    ),
    "sml": SystemType(
        "salvo launcher", "missiles", flat(3), flat(9), "sml FP F FS",
        names=("salvo missile launcher",), design_names=("sm launcher",),
        arcs=covers(3), fed_by="magazine", attacks=True,
    ),
    "magazine": SystemType(
        "magazine", "missiles", lambda store, _: store.size * (3 if store.variant else 2), per_mass(3), "magazine 3",
        design_names=(
            "mag", "sm magazine", "sml magazine", "salvo magazine", "salvo missile magazine", "missile magazine"
        ),
        amounts=AMOUNTS, first_amount=3, variants=("", "er"), shots=its_size,
    ),
    "smr": SystemType(
        "salvo rack", "missiles", lambda rack, _: 5 if rack.variant else 4, per_mass(3), "smr FP F FS",
        names=("salvo missile rack", "rack"), design_names=("sm rack",),
        variants=("", "er"), arcs=covers(3), shots=flat(1), attacks=True,
    ),
    "missile": SystemType(
        "missile", "missiles", flat(2), flat(6), "missile emp",
        design_names=("mt missile", "more thrust missile", "mtm", "heavy missile"),
        variants=("", "emp", "needle"), shots=flat(1), attacks=True,
    ),
    "plasma": SystemType(
        "plasma launcher", "alien", lambda launcher, _: 5 * launcher.size, per_mass(3), "plasma-2 FP F FS",
        names=("plasma bolt", "bolt", "pbl", "plasma bolt launcher"),
        classes=range(1, 21), arcs=covers(3), attacks=True, race="phalon",
    ),
    "enhanced": SystemType(
        "enhanced sensors", "sensors", flat(3), flat(12), design_names=("enhanced sensor", "enh sensor", "enh")
    ),
    "superior": SystemType(
        "superior sensors", "sensors", flat(6), flat(24), design_names=("superior sensor", "sup sensor", "sup")
    ),
    "array": SystemType(
        "sensor array", "sensors", flat(20), flat(80),
        faults=lambda _, design: [Misfit.NEEDS_THRUST_0(thrust=design.thrust)] if design.thrust else [],
    ),
    "relay": SystemType("sensor relay", "sensors", flat(2), flat(8)),
    "ecm": SystemType(
        "ECM", "sensors", flat(4), flat(16), design_names=("individual ecm", "ecm jammer", "electronic countermeasures")
    ),
    "areaecm": SystemType("area ECM", "sensors", flat(6), flat(24), design_names=("area effect ecm", "aecm")),
    "stealth": SystemType(
        "stealth", "sensors", lambda hull, mass: percent(mass, 5 * hull.size), per_mass(9), "stealth-1",
        design_names=("stealth hull",), classes=(1, 2), can_fail=False,
    ),
    "weasel": SystemType(
        "weasel", "sensors", flat(1), _signature_points, "weasel 90",
        design_names=("weasel emitter",), amounts=AMOUNTS, faults=_weasel_faults,
    ),
    "decoy": SystemType(
        "decoy", "sensors", lambda decoy, _: {"": 2, "bay": 0, "magazine": 1}[decoy.variant], _signature_points,
        "decoy 40",
        amounts=AMOUNTS, first_amount=40, variants=("", "bay", "magazine"), shots=flat(1), doubled=False,
        faults=_decoy_faults,
    ),
    "ftl": SystemType(
        "FTL drive", "other", lambda _, mass: percent(mass, 10), per_mass(2),
        design_names=(
            "jump drive", "jump engine", "ftl engine", "hyperdrive", "ftl capable", "ftl jump drive", "ftl node",
            "ftl drive node",
        ),
    ),
    "streamlining": SystemType(
        "streamlining", "other", lambda hull, mass: percent(mass, 20 if hull.variant == "full" else 10), per_mass(2),
        "streamlining partial",
        design_names=("streamlined", "streamline", "strm"), variants=("partial", "full"), can_fail=False,
    ),
    "cargo": SystemType(
        "cargo", "other", its_size, flat(0), "cargo 10",
        design_names=(
            "hold", "cargo bay", "cargo space", "passenger space", "troop space", "passenger", "troop", "berth"
        ),
        amounts=AMOUNTS, first_amount=10, can_fail=False,
    ),
    "tender": SystemType("tender bay", "other", its_size, per_mass(3), "tender 6", amounts=AMOUNTS, first_amount=6),
    "tug": SystemType(
        "tug drive", "other", lambda tug, _: percent(tug.size, 20), per_mass(2), "tug 50",
        amounts=AMOUNTS, first_amount=50, faults=lambda _, design: [] if design.fitted("ftl") else [Misfit.NEEDS_FTL()],
    ),
    "ortillery": SystemType("ortillery", "other", flat(3), flat(9), design_names=("orbital artillery",)),
}  # fmt: skip

EQUIPMENT = declared("systems", Equipment)

CATALOGUE = GUNS | _SYSTEMS | {kind: item for feature in EQUIPMENT for kind, item in feature.systems.items()}
WEAPONS = {kind: item.weapon for kind, item in CATALOGUE.items() if item.weapon}
BUILDS = (*(feature.build for feature in EQUIPMENT if feature.build), Build())


def system_mass(system: System, ship_mass: int) -> int:
    return CATALOGUE[system.kind].mass(system, ship_mass)


def system_points(system: System, ship_mass: int) -> int:
    return CATALOGUE[system.kind].points(system, system_mass(system, ship_mass))
