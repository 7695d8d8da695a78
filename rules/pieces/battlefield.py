"""The table and its terms, which everyone knows."""

from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args

import msgspec

from rules.basics.geometry import TOLERANCE, Point, closest_on_leg, distance, inside, near, within
from rules.basics.rule_choice import RULE_OPTIONS, RuleChoice
from rules.basics.rule_set import HIGH_RESOLUTION, STANDARD, RuleSet
from rules.basics.windows import Cause

if TYPE_CHECKING:
    from numpy.typing import NDArray

OPTIONS = ("aces", "cloaks", "decoy_endurance", "fighter_surcharge", "vector", *RULE_OPTIONS)
SAFE_IN_DUST = 12
SIDES = ("red", "blue", "green", "yellow", "violet", "white")

Edge = Literal["north", "east", "south", "west"]
"""North is +y."""
Length = TypeVar("Length", float, "NDArray[Any]")
"""The captain measures many points at once."""


class Cloud(msgspec.Struct, frozen=True, omit_defaults=True):
    at: Point
    radius: float


class Asteroid(msgspec.Struct, frozen=True):
    at: Point
    radius: float

    def is_crossed(self, start: Point, end: Point) -> bool:
        """A2: its rim is outside it."""
        (x, y), radius = self.at, self.radius
        # Most lines are nowhere near, and a search for a safe course asks about thousands.
        if min(start[0], end[0]) > x + radius or max(start[0], end[0]) < x - radius:
            return False
        if min(start[1], end[1]) > y + radius or max(start[1], end[1]) < y - radius:
            return False
        return not within(self.radius, distance(closest_on_leg(start, end, self.at), self.at))


class Battlefield(msgspec.Struct, frozen=True, omit_defaults=True):
    table: Point | None = None
    clouds: tuple[Cloud, ...] = ()
    start_velocity: int | None = None
    turns: int | None = None
    options: tuple[str, ...] = ()
    standing_orders: bool = False
    """Whether ships start with auto fire on and keep sweeping, as in Discord."""
    asteroids: tuple[Asteroid, ...] = ()

    @property
    def rule_choice(self) -> RuleChoice:
        return RuleChoice.of(self.options)

    @property
    def rules(self) -> RuleSet:
        return STANDARD if "standard" in self.options else HIGH_RESOLUTION

    @property
    def has_sensors(self) -> bool:
        return "no_sensors" not in self.options

    @property
    def has_fog(self) -> bool:
        """Whether anything on the table can be unknown to a side."""
        return self.has_sensors or "cloaks" in self.options

    @property
    def has_sweeps(self) -> bool:
        """S10: whether there are sensors, and anything for them to look for."""
        return self.has_sensors and "cloaks" in self.options

    def under(self, choice: RuleChoice) -> "Battlefield":
        if choice is self.rule_choice:
            return self
        others = (option for option in self.options if option not in RULE_OPTIONS)
        return msgspec.structs.replace(self, options=(*others, *choice.options))

    @property
    def is_vector(self) -> bool:
        return "vector" in self.options

    def holds(self, point: Point) -> bool:
        return self.table is None or inside(point, (0, 0, *self.table))

    def gap_to(self, edge: Edge, point: tuple[Length, Length]) -> Length:
        """Negative beyond it."""
        assert self.table
        (width, height), (x, y) = self.table, point
        gaps: dict[Edge, Length] = {"north": height - y, "east": width - x, "south": y, "west": x}
        return gaps[edge]

    def foot_on(self, edge: Edge, point: Point) -> Point:
        """The place on that edge which is level with the point."""
        assert self.table
        (width, height), (x, y) = self.table, point
        feet: dict[Edge, Point] = {"north": (x, height), "east": (width, y), "south": (x, 0), "west": (0, y)}
        return feet[edge]

    def edges_crossed(self, *route: Point) -> tuple[Edge, ...]:
        """The one by which a flight through these points first leaves the table, or both at a corner."""
        leaving = [(start, end) for start, end in pairwise(route) if self.holds(start) and not self.holds(end)]
        if not leaving:
            return ()
        start, end = leaving[0]
        gaps = {edge: (self.gap_to(edge, start), self.gap_to(edge, end)) for edge in get_args(Edge)}
        shares = {edge: before / (before - after) for edge, (before, after) in gaps.items() if after < min(0, before)}
        return tuple(edge for edge, share in shares.items() if share <= min(shares.values()) + TOLERANCE)

    def blocked(self, start: Point, end: Point) -> bool:
        """A2: whether the line passes inside an asteroid."""
        return bool(self.asteroids) and any(asteroid.is_crossed(start, end) for asteroid in self.asteroids)

    def dusty(self, start: Point, end: Point) -> bool:
        """Whether the line touches a cloud."""
        return bool(self.clouds) and _touches(self.clouds, start, end)


@lru_cache(maxsize=4096)
def _touches(clouds: tuple[Cloud, ...], start: Point, end: Point) -> bool:
    """Sharing out sensors asks about the same lines for every ship."""
    return any(near(closest_on_leg(start, end, cloud.at), cloud.at, cloud.radius) for cloud in clouds)


class Result(msgspec.Struct, frozen=True):
    winner: str | None
    cause: Cause
    scores: dict[str, float]
