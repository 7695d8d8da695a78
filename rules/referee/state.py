"""The true state of a battle. Nothing that shows or checks anything may import this."""

import msgspec
from msgspec.structs import replace

from rules.basics.geometry import Box, Point
from rules.basics.windows import Moment, Window
from rules.designs.design import Design
from rules.mechanics.movement import movement_on
from rules.mechanics.movement.helm import Movement
from rules.mechanics.ordnance import OrdnanceKind
from rules.pieces.battlefield import Battlefield, Edge, Result
from rules.pieces.feature_pieces import Front, Mine
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.objective import Objective
from rules.pieces.ship import Ship
from rules.views.fact import Origin
from rules.views.listing import Fact
from rules.views.view import LIFTED, PUBLIC, LastKnown


class Side(msgspec.Struct, omit_defaults=True):
    name: str
    score: int
    zone: Box | None
    chooses_deployment: bool
    beaten: bool = False
    truces: list[str] = []
    identified: list[str] = []
    located: list[str] = []
    """Cloaked ships whose place it knows until the next move."""
    found_in: dict[str, int] = {}
    """The turn in which a sweep last found each cloaked ship."""
    last_known: dict[str, LastKnown] = {}
    out_in: int = 0
    """The turn in which it was beaten, or 0 where that is not known."""
    conceded: bool = False


class Ordnance(msgspec.Struct, omit_defaults=True):
    id: str
    side: str
    kind: OrdnanceKind
    at: Point
    heading: int = 12
    strength: int = 0
    attacking: list[str] = []
    quarry: str = ""
    """A missile's named target, with its `warhead`, its `system` and the `flights` left to it."""
    warhead: str = ""
    system: str | None = None
    flights: int = 0


class State(msgspec.Struct, kw_only=True, omit_defaults=True):
    field: Battlefield
    sides: dict[str, Side] = {}
    """In the order that they deploy."""
    ships: dict[str, Ship] = {}
    groups: dict[str, FighterGroup] = {}
    ordnance: dict[str, Ordnance] = {}
    turn: int = 1
    window: Window = "deploy"
    deploying: str | None = None
    fixed_initiative: tuple[str, ...] = ()
    given_ids: tuple[str, ...] = ()
    """Those that a battle file wrote, which never change."""
    cloak_markers: dict[str, LastKnown] = {}
    credit: dict[str, dict[str, float]] = {}
    """T4: for each ship, the hull boxes that each side destroyed, its own included."""
    asking: tuple[str, ...] = ()
    """The sides that have asked for the open fire window."""
    result: Result | None = None
    fronts: tuple[Front, ...] = ()
    """X1: those in flight."""
    mines: dict[str, Mine] = {}
    captors: dict[str, str] = {}
    """X8: the side that took each captured ship."""
    initiative: tuple[str, ...] = ()
    """For this move, the winner first."""
    objectives: tuple[Objective, ...] = ()
    turns_held: dict[str, dict[int, int]] = {}
    """W1: for each viewer, and each `hold` by its place in `objectives`, the turns that it is sure have scored."""
    left_by: dict[str, tuple[Edge, ...]] = {}
    """W1: the edge that each ship flew off."""
    turns_denied: dict[str, dict[int, int]] = {}
    """As `turns_held`, for the turns that the viewer is sure have not scored."""
    turns_unopposed: dict[str, int] = {}
    """W1: the unplayed turns for which the last side left was awarded its circles."""
    origins: dict[str, Origin] = {}
    """What everyone has seen launched. It is for reports, and no rule reads it."""

    @property
    def moment(self) -> Moment:
        return Moment(self.turn, self.window, self.deploying)

    @property
    def movement(self) -> Movement:
        return movement_on(self.field)

    @property
    def move_number(self) -> int:
        return self.field.rules.move_number(self.moment)

    @property
    def fighting(self) -> list[str]:
        return [side.name for side in self.sides.values() if not side.beaten]

    @property
    def flying(self) -> list[FighterGroup]:
        return [group for group in self.groups.values() if group.flying]

    @property
    def viewers(self) -> tuple[str, ...]:
        return (*self.sides, PUBLIC)

    def knows(self, viewer: str, ship: Ship) -> bool:
        """Whether the viewer owns the ship or has identified it. S6: spectators know what every side knows."""
        if viewer == PUBLIC:
            return all(self.knows(side, ship) for side in self.sides)
        return viewer in (LIFTED, ship.side) or ship.id in self.sides[viewer].identified

    def copy(self) -> "State":
        """Designs are most of a state and cannot be changed, so they are shared, with their layouts."""
        bare = {key: replace(ship, design=_NO_DESIGN) for key, ship in self.ships.items()}
        copy = _DECODER.decode(msgspec.msgpack.encode(replace(self, ships=bare)))
        for key, ship in copy.ships.items():
            ship.design = self.ships[key].design
        return copy


class Event(msgspec.Struct, frozen=True):
    fact: Fact
    audience: tuple[str, ...]
    """Who could know it at the moment that it happened."""


_NO_DESIGN = Design("", 0, 0, 0)
_DECODER = msgspec.msgpack.Decoder(State)
