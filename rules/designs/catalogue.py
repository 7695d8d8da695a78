"""D1 and D4: every system that a design may carry, with its mass, price, arcs and shots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.basics.geometry import divide_rounded
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.designs.system import System

Weight = Callable[[System, int], int]
"""A system's mass, from the system and its ship's mass."""
Price = Callable[[System, int], int]
"""A system's points, from the system and its own mass."""

ALL_ROUND = (6,)
ANY_ARCS = (1, 2, 3, 4, 5, 6)
AMOUNTS = range(1, 1001)


@dataclass(frozen=True)
class SystemType:
    title: str
    mass: Weight
    points: Price
    example: str = ""
    """How it is written, where its name alone is not enough."""
    classes: Sequence[int] = ()
    """The numbers that may follow a dash, as in `beam-3`."""
    amounts: Sequence[int] = ()
    """The numbers that may follow a space, as in `magazine 3`."""
    variants: tuple[str, ...] = ("",)
    """The words that may follow. An empty one, or else `default`, stands when none is written."""
    default: str | None = None
    arcs: Callable[[System], tuple[int, ...]] | None = None
    """How many adjacent arcs it may cover."""
    shots: Callable[[System], int] | None = None
    can_fail: bool = True
    tunable: bool = False
    """Its variant is a setting, written `pulser-L` and chosen at deployment."""
    fed_by: str | None = None
    """The kind of system that holds its shots."""


def percent(ship_mass: int, share: int) -> int:
    return max(1, divide_rounded(ship_mass * share, 100))


def _flat(value: int) -> Callable[..., int]:
    return lambda *_: value


def _share(share: int, least: int = 1) -> Weight:
    return lambda _, ship_mass: max(least, percent(ship_mass, share))


def _per_mass(points: int) -> Price:
    return lambda _, mass: points * mass


def _arcs(*counts: int) -> Callable[[System], tuple[int, ...]]:
    return lambda _: counts


def _screen_mass(system: System, ship_mass: int) -> int:
    one, two = max(3, percent(ship_mass, 5)), max(6, percent(ship_mass, 10))
    return {"screen1": one, "screen2": two - one}.get(system.id, percent(ship_mass, 5))


def _beam_mass(system: System, _: int) -> int:
    if system.size <= 2:
        return system.size + (system.size == 2 and len(system.arcs) > 3)
    return (len(system.arcs) + 3) << (system.size - 3)


def _kgun_mass(system: System, _: int) -> int:
    return {1: 2, 2: 3 if len(system.arcs) == 1 else 4}.get(system.size, 3 * system.size - 4)


def _bay_points(system: System, _: int) -> int:
    return 27 + (FIGHTER_TYPES[system.variant].points if system.variant else 0)


def _signature_points(system: System, _: int) -> int:
    return divide_rounded(system.size, 3) + (3 if system.kind == "decoy" and system.variant != "bay" else 0)


_TWO_SHOTS = _flat(2)

CATALOGUE: dict[str, SystemType] = {
    "ftl": SystemType("FTL drive", _share(10), _per_mass(2)),
    "streamlining": SystemType(
        "streamlining",
        lambda system, mass: percent(mass, 20 if system.variant == "full" else 10),
        _per_mass(2),
        "streamlining partial",
        variants=("partial", "full"),
        can_fail=False,
    ),
    "screen": SystemType("screen", _screen_mass, _per_mass(3)),
    "fc": SystemType("fire control", _flat(1), _flat(4)),
    "adfc": SystemType("area defence control", _flat(2), _flat(8)),
    "pds": SystemType("point defence", _flat(1), _flat(3)),
    "beam": SystemType(
        "beam",
        _beam_mass,
        _per_mass(3),
        "beam-2 FP F FS",
        classes=range(1, 6),
        arcs=lambda system: {1: ALL_ROUND, 2: (3, 6)}.get(system.size, ANY_ARCS),
    ),
    "torpedo": SystemType(
        "pulse torpedo", lambda system, _: 3 + len(system.arcs), _per_mass(3), "torpedo F", arcs=_arcs(1, 2, 3)
    ),
    "needle": SystemType("needle beam", _flat(2), _flat(6), "needle F", arcs=_arcs(1)),
    "subpack": SystemType("submunition pack", _flat(1), _flat(3), "subpack F", arcs=_arcs(1, 2, 3), shots=_TWO_SHOTS),
    "nova": SystemType("nova cannon", _flat(20), _flat(60)),
    "wave": SystemType("wave gun", _flat(12), _flat(36)),
    "reflex": SystemType("reflex field", _share(10, least=10), _per_mass(6)),
    "sml": SystemType("salvo launcher", _flat(3), _flat(9), "sml FP F FS", arcs=_arcs(3), fed_by="magazine"),
    "magazine": SystemType(
        "magazine",
        lambda system, _: system.size * (3 if system.variant else 2),
        _per_mass(3),
        "magazine 3",
        amounts=AMOUNTS,
        variants=("", "er"),
        shots=lambda system: 2 * system.size,
    ),
    "smr": SystemType(
        "salvo rack",
        lambda system, _: 5 if system.variant else 4,
        _per_mass(3),
        "smr FP F FS",
        variants=("", "er"),
        arcs=_arcs(3),
        shots=_TWO_SHOTS,
    ),
    "missile": SystemType(
        "missile", _flat(2), _flat(6), "missile emp", variants=("", "emp", "needle"), shots=_TWO_SHOTS
    ),
    "bay": SystemType("fighter bay", _flat(9), _bay_points, "bay standard", variants=("", *FIGHTER_TYPES)),
    "cargo": SystemType("cargo", lambda system, _: system.size, _flat(0), "cargo 10", amounts=AMOUNTS, can_fail=False),
    "tender": SystemType("tender bay", lambda system, _: system.size, _per_mass(3), "tender 6", amounts=AMOUNTS),
    "tug": SystemType("tug drive", lambda system, _: percent(system.size, 20), _per_mass(2), "tug 50", amounts=AMOUNTS),
    "ortillery": SystemType("ortillery", _flat(3), _flat(9)),
    "minelayer": SystemType(
        "minelayer",
        lambda system, _: 2 + system.size,
        lambda system, _: 6 + 2 * system.size,
        "minelayer 3",
        amounts=AMOUNTS,
        shots=lambda system: 2 * system.size,
    ),
    "minesweeper": SystemType("minesweeper", _flat(5), _flat(15)),
    "cloak": SystemType("cloak", _share(10, least=2), _per_mass(10)),
    "enhanced": SystemType("enhanced sensors", _flat(3), _flat(12)),
    "superior": SystemType("superior sensors", _flat(6), _flat(24)),
    "ecm": SystemType("ECM", _flat(4), _flat(16)),
    "areaecm": SystemType("area ECM", _flat(6), _flat(24)),
    "weasel": SystemType("weasel", _flat(1), _signature_points, "weasel 90", amounts=AMOUNTS),
    "decoy": SystemType(
        "decoy",
        lambda system, _: {"": 2, "bay": 0, "magazine": 1}[system.variant],
        _signature_points,
        "decoy 40",
        amounts=AMOUNTS,
        variants=("", "bay", "magazine"),
        shots=_flat(1),
    ),
    "stealth": SystemType(
        "stealth",
        lambda system, mass: percent(mass, 5 * system.size),
        _per_mass(9),
        "stealth-1",
        classes=(1, 2),
        can_fail=False,
    ),
    "array": SystemType("sensor array", _flat(20), _flat(80)),
    "relay": SystemType("sensor relay", _flat(2), _flat(8)),
    "kgun": SystemType(
        "K-gun",
        _kgun_mass,
        _per_mass(4),
        "kgun-3 F",
        classes=range(1, 7),
        arcs=lambda system: {1: ALL_ROUND, 2: (1, 2)}.get(system.size, (1,)),
    ),
    "mkp": SystemType("MKP", _flat(1), _flat(4), "mkp F", arcs=_arcs(1), shots=_TWO_SHOTS),
    "scattergun": SystemType("scattergun", _flat(1), _flat(5), arcs=_arcs(6), shots=_TWO_SHOTS),
    "pulser": SystemType(
        "pulser",
        lambda system, _: 2 + (len(system.arcs) > 1) + (len(system.arcs) > 3),
        _per_mass(5),
        "pulser-M FP F FS",
        variants=("l", "m", "c"),
        default="m",
        tunable=True,
        arcs=_arcs(1, 3, 6),
    ),
    "plasma": SystemType(
        "plasma launcher",
        lambda system, _: 5 * system.size,
        _per_mass(3),
        "plasma-2 FP F FS",
        classes=range(1, 21),
        arcs=_arcs(3),
    ),
    "shroud": SystemType("vapour shroud", _share(5), _per_mass(3)),
    "generator": SystemType(
        "power generator", lambda system, _: system.size, _per_mass(2), "generator 20", amounts=AMOUNTS, can_fail=False
    ),
    # It fails as the ship's `drive`, not under its own id.
    "drivenode": SystemType("drive node", _share(10), _per_mass(2), can_fail=False),
    "stinger": SystemType("stinger", _flat(2), _flat(6), "stinger FP F FS", arcs=_arcs(3)),
    "pod": SystemType("pod launcher", _flat(3), _flat(9), "pod F", arcs=_arcs(1)),
    "spicule": SystemType("spicule", _flat(1), _flat(3)),
    "cortex": SystemType("cortex", _flat(1), _flat(4)),
    "womb": SystemType("drone womb", _flat(3), _flat(9)),
    "screennode": SystemType("screen node", _share(5, least=3), _per_mass(3)),
}


def system_mass(system: System, ship_mass: int) -> int:
    return CATALOGUE[system.kind].mass(system, ship_mass)


def system_points(system: System, ship_mass: int) -> int:
    return CATALOGUE[system.kind].points(system, system_mass(system, ship_mass))
