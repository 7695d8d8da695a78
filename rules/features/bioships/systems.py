"""B1 and B3 to B5: a bioship's organs, and what its power buys."""

from collections.abc import Iterator
from enum import auto
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.basics.reasons import Reason, Why
from rules.designs.guns import SCATTER
from rules.designs.system import System
from rules.designs.system_type import (
    AMOUNTS,
    Build,
    Equipment,
    SystemType,
    covers,
    flat,
    its_size,
    per_mass,
    percent,
    share_of_ship,
)
from rules.designs.weapon import PDS, BeamDice, Defence, Effect, Hit, Roller, Shot, Weapon, beam_score
from rules.designs.wear import Wear

if TYPE_CHECKING:
    from rules.designs.design import Design

GENERATORS = ("generator1", "generator2", "generator3", "generator4")
TOP_THRUST = 20
LEECH_DAMAGE = 2
_SHARED_WITH_OTHERS = ("ftl", "enhanced", "superior", "ecm", "areaecm", "weasel", "decoy", "stealth", "relay")


class Unnatural(Why):
    ORGAN_IN_A_MACHINE = auto()
    MACHINERY = auto()
    THRUST = auto()
    NO_BIOMASS = auto()
    BIOMASS_USED_UP = auto()


def is_bioship(design: "Design") -> bool:
    return isinstance(design.build, Grown)


def generators(design: "Design") -> dict[str, int]:
    """The power of each."""
    return {name: part.size for name, part in design.parts.items()}


def organ_mass(design: "Design", kind: str) -> int:
    """Of one of that kind; 0 if there is none."""
    return next(map(design.mass_of, design.fitted(kind)), 0)


def thrust_cost(design: "Design", thrust: int, drive_hits: int = 0) -> int:
    return percent(design.mass, 2 * thrust) * (2 if drive_hits else 1) if thrust else 0


def thrust_bought(design: "Design", power: int, drive_hits: int = 0) -> int:
    if drive_hits > 1 or not design.has_drive:
        return 0
    # The inverse of `thrust_cost`, since a course search asks very often.
    paid = power // (2 if drive_hits else 1)
    return min(TOP_THRUST, (100 * paid + 49) // (2 * design.mass)) if paid > 0 else 0


class Grown(Build):
    repair_hull_cost = 1
    race = "savasku"
    names = ("bioship", "bio ship", "living ship")

    def is_of(self, design: "Design") -> bool:
        return bool(design.fitted("generator"))

    def finished(self, design: "Design") -> "Design":
        return replace(design, crewed=False, advanced=True)

    def has_drive(self, design: "Design") -> bool:
        return bool(design.fitted("drivenode"))

    def top_thrust(self, design: "Design") -> int:
        return thrust_bought(design, sum(generators(design).values()))

    def parts(self, design: "Design") -> tuple[System, ...]:
        """However its power was bought, it is shared between four, the larger last."""
        power = sum(system.size for system in design.fitted("generator"))
        shares = {name: (power + place) // len(GENERATORS) for place, name in enumerate(GENERATORS)}
        return tuple(System(name, "generator", share) for name, share in shares.items())

    def faults(self, design: "Design") -> list[Reason]:
        faults = [Unnatural.THRUST(thrust=design.thrust)] if design.thrust else []
        allowed = (*_ORGANS, *_SHARED_WITH_OTHERS)
        return faults + [Unnatural.MACHINERY(system=one.id) for one in design.systems if one.kind not in allowed]


def _wear_faults(wear: Wear, design: "Design") -> Iterator[Reason]:
    if wear.biomass_spent and not is_bioship(design):
        yield Unnatural.NO_BIOMASS()
    if wear.damage + wear.biomass_spent >= design.boxes:
        yield Unnatural.BIOMASS_USED_UP(spent=wear.biomass_spent, boxes=design.boxes - wear.damage)


def _pod_hits_on(shot: Shot) -> int:
    return shot.band + 3


def _pod(shot: Shot, roll: Roller) -> Effect:
    if roll("hit") < _pod_hits_on(shot):
        return Effect()
    return Effect((Hit("plain", LEECH_DAMAGE) if shot.weapon.variant == "leech" else Hit("piercing", roll("damage")),))


def stinger_dice(shot: Shot) -> int:
    return shot.weapon.size >> shot.band


_STINGER = Weapon(
    flat(12),
    flat(6),
    BeamDice(stinger_dice, screened=True),
    loaded=lambda stinger, power, _: replace(stinger, size=max(0, power)),
)
_POD = Weapon(
    flat(6),
    flat(4),
    _pod,
    hits_on=_pod_hits_on,
    loaded=lambda pod, _, leech: replace(pod, variant="leech") if leech else pod,
    hull_cost=1,
)
POD = Defence(SCATTER.swarm_kills, bolt_kills=beam_score, covers="by itself", cover_radius=12, only_when_ordered=True)

_organ = partial(SystemType, faults=lambda _, design: [] if is_bioship(design) else [Unnatural.ORGAN_IN_A_MACHINE()])

_ORGANS = {
    "generator": _organ(
        "power generator", "living", its_size, per_mass(2), "generator 20",
        amounts=AMOUNTS, first_amount=12, can_fail=False,
    ),
    # It fails as the ship's `drive`, not under its own id.
    "drivenode": _organ(
        "drive node", "living", share_of_ship(10), per_mass(2), design_names=("main drive node",),
        can_fail=False, serves_as="drive",
    ),
    "stinger": _organ(
        "stinger", "living", flat(2), flat(6), "stinger FP F FS",
        names=("stinger node",), arcs=covers(3), weapon=_STINGER,
    ),
    "pod": _organ(
        "pod launcher", "living", flat(3), flat(9), "pod F",
        design_names=("pod launcher node", "pod node"), arcs=covers(1), weapon=_POD, defence=lambda _: POD,
    ),
    "spicule": _organ(
        "spicule", "living", flat(1), flat(3),
        design_names=("pd spicule", "point defence spicule", "point defense spicule", "spicule node"),
        defence=lambda _: PDS,
    ),
    "cortex": _organ("cortex", "living", flat(1), flat(4), names=("cortex node",), serves_as="fc"),
    "screennode": _organ("screen node", "living", share_of_ship(5, least=3), per_mass(3), mended_early=True),
    "womb": _organ("drone womb", "living", flat(3), flat(9), design_names=("drone womb node",), serves_as="bay"),
}  # fmt: skip

FEATURE = Equipment(_ORGANS, Grown(), _wear_faults)
