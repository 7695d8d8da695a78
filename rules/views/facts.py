"""What can happen in any battle."""

from collections.abc import Mapping
from typing import Literal

import msgspec

from rules.basics.dice import Chain
from rules.basics.geometry import Point
from rules.pieces.battlefield import Result
from rules.views.fact import (
    Audience,
    BaseFact,
    ForIdentifiers,
    ForOnlookers,
    ForOwner,
    ForSide,
    ForViewer,
    Origin,
    Public,
    Witnesses,
)


class Scored(Public, frozen=True):
    scores: tuple[tuple[str, int], ...]
    """Sides and their sensor scores, in the order that they deploy."""


class SensorDice(ForSide, frozen=True):
    dice: tuple[Chain, ...]


class Deployed(Public, frozen=True):
    side: str


class Initiative(Public, frozen=True):
    order: tuple[str, ...]


class DriveChecked(ForOwner, frozen=True):
    die: int
    fails_on: int


class Departed(ForOnlookers, frozen=True):
    pass


class GotThrough(BaseFact, frozen=True):
    """W1: the ship that has just departed did so by the edge that an objective names."""

    ship: str

    def audience(self, witnesses: Witnesses) -> Audience:
        return witnesses.knowing_its_exit(self.ship)


class Scraped(ForIdentifiers, frozen=True):
    dice: Chain
    damage: int


class Identified(ForViewer, frozen=True):
    ship: str
    size: str
    decoy: bool
    seemed: str | None = None
    """The size that it had falsely shown. No record holds this: `with_bluffs` adds it for the telling."""


class Exposed(ForOwner, frozen=True):
    to: tuple[str, ...]


class LookChanged(ForViewer, frozen=True):
    ship: str
    size: str | None


class Asked(Public, frozen=True):
    """A side has asked to be consulted before the coming fire."""

    side: str


class Appeared(Public, frozen=True):
    ship: str


class DecoyLaunched(ForOwner, frozen=True):
    decoy: str


class Retracked(ForIdentifiers, frozen=True):
    """S8: a ship and a decoy that it has just launched exchange their ids. `ship` is its id from now on."""

    was: str


class CloudLock(Public, frozen=True):
    ship: str
    target: str
    die: int
    locked: bool

    is_fighting = True


class Attack(Public, frozen=True):
    """One weapon's, group's or marker's dice against a ship. No dice means that it fell short."""

    source: str
    side: str
    weapon: str
    target: str
    start: Point
    end: Point
    dice: tuple[Chain, ...]
    damage: int

    is_drawn = True


class Damaged(ForIdentifiers, frozen=True):
    armour: int
    hull: int
    left: int
    boxes: int

    @property
    def is_crippling(self) -> bool:
        """It leaves the ship half its hull or less, and it had more."""
        return self.left <= self.boxes / 2 < self.left + self.hull


class Threshold(ForIdentifiers, frozen=True):
    rows: tuple[int, ...]
    fails_on: int
    """The face that fails, after the bonus for extra rows."""
    failed: tuple[tuple[str, int], ...]


class CoreHit(ForIdentifiers, frozen=True):
    system: str
    die: int


class CoreEffect(ForIdentifiers, frozen=True):
    system: str
    die: int


class EmergencyRepair(ForIdentifiers, frozen=True):
    system: str
    die: int
    mended: bool
    casualty: Chain
    killed: int


class KnockedOut(ForIdentifiers, frozen=True):
    systems: tuple[str, ...]
    cause: str


class RepairFailed(ForOwner, frozen=True):
    system: str
    parties: int
    die: int


class Mended(ForIdentifiers, frozen=True):
    system: str
    die: int


class DriveSaved(ForOwner, frozen=True):
    die: int


class Revival(ForIdentifiers, frozen=True):
    dice: Chain
    total: int


class BridgeRecovered(ForIdentifiers, frozen=True):
    pass


class Hulked(ForIdentifiers, frozen=True):
    cause: str

    def thrown_away(self) -> str:
        return self.ship


class Destroyed(ForOnlookers, frozen=True):
    side: str
    at: Point

    is_drawn = True


class Launched(Public, frozen=True):
    ship: str
    piece: str
    kind: str

    def origins(self, known: Mapping[str, Origin]) -> dict[str, Origin]:
        pilots = known[self.piece].pilots if self.piece in known else "average"
        return {self.piece: Origin(self.ship, self.kind, pilots)}


class Spent(Public, frozen=True):
    """Ordnance that found nothing to attack."""

    marker: str
    kind: str


class Defended(Public, frozen=True):
    defender: str
    weapon: str
    threat: str
    dice: tuple[Chain, ...]
    kills: int


class SalvoLock(Public, frozen=True):
    marker: str
    target: str
    locked: int
    left: int

    is_fighting = True


class ShotDown(Public, frozen=True):
    marker: str
    kind: str


class Losses(Public, frozen=True):
    group: str
    lost: int
    left: int


class Beaten(Public, frozen=True):
    side: str
    conceded: bool


class Ended(Public, frozen=True):
    result: Result


class Luck(BaseFact, frozen=True):
    """What a side's attack dice scored in one step, against their average."""

    side: str
    expected: float
    scored: int

    def audience(self, witnesses: Witnesses) -> Audience:
        return ()


class Arrived(ForOnlookers, frozen=True):
    at: Point
    scatter: int = 0
    """With `bearing`, the dice of an arrival by FTL."""
    bearing: int = 0
    lost: bool = False


class Jolted(Public, frozen=True):
    """A ship is hurt by an FTL arrival close by, or by its own."""

    ship: str
    damage: int


class DodgeRolled(ForOwner, frozen=True):
    """The number needed would give away the ship's thrust, so this is apart from `Dodged`."""

    die: int
    needs: int


class Dodged(Public, frozen=True):
    ship: str
    crashed: bool


MarkKindOfFeature = Literal["mine"]
MarkKind = Literal[
    "ship", "hulk", "signature", "bogey", "decoy", "cloaked", "last", "group", "salvo", "missile", "plasma", "wreck",
    MarkKindOfFeature,
]  # fmt: skip


class MapMark(msgspec.Struct, frozen=True, array_like=True):
    id: str
    side: str
    kind: MarkKind
    at: Point
    heading: int | None = None
    size: str | None = None
    name: str = ""
    health: float | None = None


class Frame(ForViewer, frozen=True):
    """The table as one viewer saw it, kept so that a replay needs no rules."""

    marks: tuple[MapMark, ...] = msgspec.field(name="blips")


CoreFact = (
    Scored | SensorDice | Deployed | Initiative | DriveChecked | Departed | GotThrough | Scraped | Identified
    | Exposed | LookChanged | Asked | Appeared | DecoyLaunched | Retracked | CloudLock | Attack | Damaged
    | Threshold | CoreHit | CoreEffect | EmergencyRepair | KnockedOut | RepairFailed | Mended | DriveSaved | Revival
    | BridgeRecovered | Hulked | Destroyed | Launched | Spent | Defended | SalvoLock | ShotDown | Losses | Beaten
    | Ended | Luck | Arrived | Jolted | DodgeRolled | Dodged | Frame
)  # fmt: skip
