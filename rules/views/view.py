"""What one viewer knows. Only `rules.referee.fog` makes these; everything shown to anyone is made from them."""

from collections import Counter
from functools import cached_property
from typing import Literal

import msgspec

from rules.basics import windows
from rules.basics.geometry import Box, Point, near
from rules.basics.windows import Moment, Pace, Window
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.mechanics.movement import movement_on
from rules.mechanics.movement.helm import Movement
from rules.mechanics.ordnance import OrdnanceKind, in_strike_range
from rules.mechanics.sensors import RELAY_REACH, sensors_of
from rules.pieces.battlefield import Battlefield, Result
from rules.pieces.condition import Condition
from rules.pieces.feature_pieces import Front, Mine
from rules.pieces.fighter_group import FighterGroup, Pilots
from rules.pieces.motion import STEADY, Motion
from rules.pieces.ship import Ship
from rules.views.fact import Origin
from rules.views.scores import Progress

PUBLIC = "public"
LIFTED = "lifted"
"""The viewer who knows everything, for replays."""

ContactKind = Literal["ship", "signature", "bogey", "decoy", "cloaked"]


class Contact(msgspec.Struct, frozen=True, omit_defaults=True, dict=True):
    id: str
    side: str
    kind: ContactKind
    at: Point
    motion: Motion | None = None
    """None for a located cloaked ship, of which only the place is known."""
    size: str | None = None
    trail: tuple[Point, ...] = ()
    known: Condition | None = None
    jumping: bool = False

    @cached_property
    def stealth(self) -> int:
        return self.known.stealth if self.known else 0

    @cached_property
    def screen(self) -> int:
        return self.known.screen if self.known else 0

    @property
    def targetable(self) -> bool:
        return self.kind != "cloaked"

    @property
    def may_be_live(self) -> bool:
        """Neither a known decoy, a known hulk nor cloaked."""
        return self.kind not in ("decoy", "cloaked") and not (self.known and self.known.status == "hulk")

    @property
    def heading(self) -> int | None:
        return self.motion.heading if self.motion else None

    @property
    def velocity(self) -> int:
        return self.motion.velocity if self.motion else 0


class Flight(msgspec.Struct, frozen=True, omit_defaults=True):
    """A fighter group in flight, as everyone sees it."""

    id: str
    side: str
    kind: str
    fighters: int
    at: Point
    engaged: tuple[str, ...] = ()
    pilots: Pilots = "average"
    """As far as its dice have shown."""


class Marker(msgspec.Struct, frozen=True, omit_defaults=True):
    """Ordnance, as everyone sees it."""

    id: str
    side: str
    kind: OrdnanceKind
    at: Point
    heading: int = 12
    strength: int = 0
    attacking: tuple[str, ...] = ()
    quarry: str = ""
    """A missile's target, for its own side alone."""
    flights: int = 0
    """The moves that a missile has left."""


class LastKnown(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where a cloaked ship was last known to be."""

    id: str
    side: str
    at: Point
    move_number: int = msgspec.field(name="half_turn")
    """Of the last move that it had made."""
    motion: Motion | None = None
    """As it vanished; None where a sweep found only its place."""


class Look(msgspec.Struct, frozen=True):
    """How one of the viewer's own ships appears to the other sides."""

    size: str | None
    identified_by: tuple[str, ...]
    located_by: tuple[str, ...] = ()
    """Those that know where it is under its cloak."""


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
    asking: tuple[str, ...] = ()
    """The sides that have asked for this fire window."""
    pace: Pace = "full"
    commanded: tuple[str, ...] | None = None
    """For one player of a team, the ships that are theirs to order."""
    fronts: tuple[Front, ...] = ()
    """Those in flight."""
    mines: tuple[Mine, ...] = ()
    objectives: tuple[Progress, ...] = ()
    """The public ones of every side, and the viewer's own secret ones."""
    has_objectives: bool = False
    """Whether any side has one, so that the highest score wins however the battle ends."""
    scores: dict[str, float] = {}
    """For a side, as far as it can work them out."""
    origins: dict[str, Origin] = {}
    """Of every piece that has been launched."""

    @property
    def moment(self) -> Moment:
        return Moment(self.turn, self.window, self.deploying)

    @cached_property
    def movement(self) -> Movement:
        return movement_on(self.field)

    def reckon(self, motion: Motion) -> Motion:
        """O1: after the coming move, if it holds its course."""
        if self.field.rules.has_mid_turn:
            return self.movement.reckoned(motion, self.second_half)
        return self.movement.whole_move(motion, STEADY)[-1]

    def reckoned(self, contact: Contact) -> Point:
        return self.reckon(contact.motion).at if contact.motion else contact.at

    @property
    def second_half(self) -> bool:
        return self.field.rules.has_mid_turn and windows.second_half(self.window)

    @property
    def move_number(self) -> int:
        return self.field.rules.move_number(self.moment)

    @cached_property
    def fleet(self) -> list[Ship]:
        """The viewer's ships and decoys that can be given orders."""
        return [ship for ship in self.ships.values() if ship.status == "active"]

    @cached_property
    def with_sensors(self) -> list[Ship]:
        """Those of the fleet that are in the open, with more than basic sensors. R2: none, where those do nothing."""
        return [ship for ship in self.fleet if self.field.has_sensors and sensors_of(ship) and ship.visible]

    @cached_property
    def relays_near(self) -> dict[str, list[Ship]]:
        """S11: for each ship that has any, the others that can lend it their sensors."""
        relays = [ship for ship in self.with_sensors if ship.working("relay") and ship.in_control]
        close = {
            key: [relay for relay in relays if relay.id != key and near(relay.at, ship.at, RELAY_REACH)]
            for key, ship in self.ships.items()
        }
        return {key: found for key, found in close.items() if found}

    @cached_property
    def live_contacts(self) -> list[Contact]:
        return [contact for contact in self.contacts.values() if contact.may_be_live]

    @cached_property
    def own_objectives(self) -> list[Progress]:
        return [one for one in self.objectives if one.objective.side == self.viewer]

    @cached_property
    def name_counts(self) -> Counter[str]:
        return Counter(self.names.values())

    @cached_property
    def worked_out(self) -> dict[object, object]:
        """Where advice keeps what it may be asked again."""
        return {}

    def commands(self, unit: str) -> bool:
        ship = self.groups[unit].carrier if unit in self.groups else unit
        return self.commanded is None or ship in self.commanded or ship not in self.ships

    @cached_property
    def own_fleet(self) -> list[Ship]:
        return [ship for ship in self.fleet if self.commands(ship.id)]

    def can_launch(self, group: FighterGroup) -> bool:
        """Whether one of the viewer's groups is ready, in a bay of a carrier that is still in the battle."""
        return group.can_launch(self.turn) and self.ships[group.carrier].status == "active"

    def is_unidentified(self, ship: Ship) -> bool:
        """Whether some enemy has yet to identify one of the viewer's own."""
        if not self.field.has_sensors:
            return False
        seeing = self.looks[ship.id].identified_by
        return any(side.name not in (self.viewer, *seeing) and not side.beaten for side in self.sides)

    def side(self, name: str) -> SideInfo:
        return next(side for side in self.sides if side.name == name)

    def incoming(self, ship: Ship) -> list[Marker | Flight]:
        """What attacks the ship in this fire phase, and the enemy groups that could: their missions are secret."""
        if self.window not in windows.FIRING or not ship.visible:
            return []
        enemies = [flight for flight in self.flights.values() if flight.side != ship.side and not flight.engaged]
        able = [flight for flight in enemies if FIGHTER_TYPES[flight.kind].attacks_ships]
        groups = [flight for flight in able if in_strike_range(flight.at, ship.at, ship.stealth)]
        return [*(marker for marker in self.markers.values() if ship.id in marker.attacking), *groups]
