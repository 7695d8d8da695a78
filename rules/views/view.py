"""What one viewer knows. Only `rules.referee.fog` makes these; everything shown to anyone is made from them."""

from functools import cached_property
from typing import Literal

import msgspec

from rules.basics import windows
from rules.basics.geometry import Box, Point, advance
from rules.basics.windows import Window
from rules.mechanics.helm import leg
from rules.mechanics.ordnance import OrdnanceKind, in_strike_range
from rules.pieces.battlefield import Battlefield, Result
from rules.pieces.condition import Condition
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship

PUBLIC = "public"
LIFTED = "lifted"
"""The viewer who knows everything, for replays."""

ContactKind = Literal["ship", "signature", "bogey", "decoy", "cloaked"]


class Contact(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    side: str
    kind: ContactKind
    at: Point
    heading: int | None = None
    """None for a located cloaked ship, of which only the place is known."""
    velocity: int = 0
    size: str | None = None
    trail: tuple[Point, ...] = ()
    known: Condition | None = None

    @property
    def stealth(self) -> int:
        return self.known.stealth if self.known else 0

    @property
    def targetable(self) -> bool:
        return self.kind != "cloaked"

    @property
    def may_be_live(self) -> bool:
        """Neither a known decoy, a known hulk nor cloaked."""
        return self.kind not in ("decoy", "cloaked") and not (self.known and self.known.status == "hulk")

    def reckoned(self, second_half: bool) -> Point:
        """O1: where its heading and velocity put it after that half-move."""
        return advance(self.at, self.heading or 12, leg(self.velocity, second_half))


class Flight(msgspec.Struct, frozen=True, omit_defaults=True):
    """A fighter group in flight, as everyone sees it."""

    id: str
    side: str
    kind: str
    fighters: int
    at: Point
    engaged: tuple[str, ...] = ()


class Marker(msgspec.Struct, frozen=True, omit_defaults=True):
    """Ordnance, as everyone sees it."""

    id: str
    side: str
    kind: OrdnanceKind
    at: Point
    heading: int = 12
    strength: int = 0
    attacking: tuple[str, ...] = ()


class LastKnown(msgspec.Struct, frozen=True):
    """Where a cloaked ship was last known to be."""

    id: str
    side: str
    at: Point
    half_turn: int
    heading: int | None = None
    velocity: int = 0


class Look(msgspec.Struct, frozen=True):
    """How one of the viewer's own ships appears to the other sides."""

    size: str | None
    identified_by: tuple[str, ...]


class SideInfo(msgspec.Struct, frozen=True):
    name: str
    score: int
    zone: Box | None
    chooses_deployment: bool
    beaten: bool


class View(msgspec.Struct, frozen=True, kw_only=True, dict=True):
    viewer: str
    field: Battlefield
    turn: int
    window: Window
    deploying: str | None
    sides: tuple[SideInfo, ...]
    result: Result | None
    ships: dict[str, Ship]
    """The viewer's own, the lost ones included."""
    groups: dict[str, FighterGroup]
    looks: dict[str, Look]
    truces: tuple[str, ...]
    contacts: dict[str, Contact]
    flights: dict[str, Flight]
    markers: dict[str, Marker]
    last_known: tuple[LastKnown, ...]
    names: dict[str, str]
    """Of every ship that the viewer owns or has ever identified."""

    @property
    def moment(self) -> str:
        return windows.moment(self.turn, self.window, self.deploying)

    @property
    def second_half(self) -> bool:
        return windows.second_half(self.window)

    @property
    def half_turn(self) -> int:
        return windows.half_turn(self.turn, self.window)

    @cached_property
    def fleet(self) -> list[Ship]:
        """The viewer's ships and decoys that can be given orders."""
        return [ship for ship in self.ships.values() if ship.status == "active"]

    def side(self, name: str) -> SideInfo:
        return next(side for side in self.sides if side.name == name)

    def incoming(self, ship: Ship) -> list[Marker | Flight]:
        """What attacks the ship in this fire phase, and the enemy groups that could: their missions are secret."""
        if self.window not in windows.FIRING or not ship.visible:
            return []
        return [
            *(marker for marker in self.markers.values() if ship.id in marker.attacking),
            *(
                flight
                for flight in self.flights.values()
                if flight.side != ship.side
                and flight.kind != "interceptor"
                and not flight.engaged
                and in_strike_range(flight.at, ship.at, ship.stealth)
            ),
        ]
