"""What can happen. Each fact is small enough to be known whole or not at all; `rules.referee.fog` says by whom."""

from typing import Literal

import msgspec

from rules.basics.dice import Chain
from rules.basics.geometry import Point
from rules.pieces.battlefield import Result
from rules.views.bioship_facts import BioshipFact
from rules.views.close_facts import CloseFact
from rules.views.heavy_facts import HeavyFact
from rules.views.scenario_facts import ScenarioFact


class _Fact(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Scored(_Fact, frozen=True):
    scores: tuple[tuple[str, int], ...]
    """Sides and their sensor scores, in the order that they deploy."""


class SensorDice(_Fact, frozen=True):
    side: str
    dice: tuple[Chain, ...]


class Deployed(_Fact, frozen=True):
    side: str


class Initiative(_Fact, frozen=True):
    order: tuple[str, ...]


class DriveChecked(_Fact, frozen=True):
    ship: str
    die: int
    fails_on: int


class Departed(_Fact, frozen=True):
    ship: str


class GotThrough(_Fact, frozen=True):
    """W1: the ship that has just departed did so by the edge that an objective names."""

    ship: str


class Scraped(_Fact, frozen=True):
    ship: str
    dice: Chain
    damage: int


class Identified(_Fact, frozen=True):
    viewer: str
    ship: str
    size: str
    decoy: bool


class Exposed(_Fact, frozen=True):
    ship: str
    to: tuple[str, ...]


class LookChanged(_Fact, frozen=True):
    viewer: str
    ship: str
    size: str | None


class Asked(_Fact, frozen=True):
    """A side has asked to be consulted before this half-turn's fire."""

    side: str


class Vanished(_Fact, frozen=True):
    ship: str


class Appeared(_Fact, frozen=True):
    ship: str


class DecoyLaunched(_Fact, frozen=True):
    ship: str
    decoy: str


class Retracked(_Fact, frozen=True):
    """S8: a ship and a decoy that it has just launched exchange their ids."""

    ship: str
    """Its id from now on."""
    was: str


class Swept(_Fact, frozen=True):
    side: str
    dice: tuple[Chain, ...]


class Located(_Fact, frozen=True):
    viewer: str
    ship: str
    at: Point


class FoundOut(_Fact, frozen=True):
    ship: str
    by: str


class CloudLock(_Fact, frozen=True):
    ship: str
    target: str
    die: int
    locked: bool


class Attack(_Fact, frozen=True):
    """One weapon's, group's or marker's dice against a ship. No dice means that it fell short."""

    source: str
    side: str
    weapon: str
    target: str
    start: Point
    end: Point
    dice: tuple[Chain, ...]
    damage: int


class Damaged(_Fact, frozen=True):
    ship: str
    armour: int
    hull: int
    left: int
    boxes: int


class Threshold(_Fact, frozen=True):
    ship: str
    rows: tuple[int, ...]
    fails_on: int
    """The face that fails, after the bonus for extra rows."""
    failed: tuple[tuple[str, int], ...]


class CoreHit(_Fact, frozen=True):
    ship: str
    system: str
    die: int


class CoreEffect(_Fact, frozen=True):
    ship: str
    system: str
    die: int


class EmergencyRepair(_Fact, frozen=True):
    ship: str
    system: str
    die: int
    mended: bool
    casualty: Chain
    killed: int


class KnockedOut(_Fact, frozen=True):
    ship: str
    systems: tuple[str, ...]
    cause: str


class RepairFailed(_Fact, frozen=True):
    ship: str
    system: str
    parties: int
    die: int


class Mended(_Fact, frozen=True):
    ship: str
    system: str
    die: int


class DriveSaved(_Fact, frozen=True):
    ship: str
    die: int


class Revival(_Fact, frozen=True):
    ship: str
    dice: Chain
    total: int


class BridgeRecovered(_Fact, frozen=True):
    ship: str


class Hulked(_Fact, frozen=True):
    ship: str
    cause: str


class Destroyed(_Fact, frozen=True):
    ship: str
    side: str
    at: Point


class Launched(_Fact, frozen=True):
    ship: str
    piece: str
    kind: str


class Spent(_Fact, frozen=True):
    """Ordnance that found nothing to attack."""

    marker: str
    kind: str


class Defended(_Fact, frozen=True):
    defender: str
    weapon: str
    threat: str
    dice: tuple[Chain, ...]
    kills: int


class SalvoLock(_Fact, frozen=True):
    marker: str
    target: str
    locked: int
    left: int


class ShotDown(_Fact, frozen=True):
    marker: str
    kind: str


class Engaged(_Fact, frozen=True):
    group: str
    enemy: str


class BrokeOff(_Fact, frozen=True):
    group: str


class Dogfight(_Fact, frozen=True):
    group: str
    enemies: tuple[str, ...]
    dice: tuple[Chain, ...]
    kills: int


class Losses(_Fact, frozen=True):
    group: str
    lost: int
    left: int


class Morale(_Fact, frozen=True):
    group: str
    die: int
    held: bool
    modifier: int = 0


class Landed(_Fact, frozen=True):
    group: str


class Rearming(_Fact, frozen=True):
    group: str
    die: int
    ready_from: int | None


class LostAboard(_Fact, frozen=True):
    group: str


class Beaten(_Fact, frozen=True):
    side: str
    conceded: bool


class Ended(_Fact, frozen=True):
    result: Result


class Luck(_Fact, frozen=True):
    """What a side's attack dice scored in one step, against their average."""

    side: str
    expected: float
    scored: int


MarkKind = Literal[
    "ship", "hulk", "signature", "bogey", "decoy", "cloaked", "last", "group", "salvo", "missile", "plasma", "wreck",
    "mine",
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


class Frame(_Fact, frozen=True):
    """The table as one viewer saw it, kept so that a replay needs no rules."""

    viewer: str
    marks: tuple[MapMark, ...] = msgspec.field(name="blips")


Fact = (
    Scored | SensorDice | Deployed | Initiative | DriveChecked | Departed | Scraped
    | Identified | Exposed | LookChanged | Vanished | Appeared | DecoyLaunched | Retracked | Swept | Located | FoundOut
    | CloudLock | Attack | Damaged | Threshold | CoreHit | CoreEffect | EmergencyRepair | KnockedOut
    | RepairFailed | Mended | DriveSaved | Revival | BridgeRecovered | Hulked | Destroyed
    | BioshipFact
    | Launched | Spent | Defended | SalvoLock | ShotDown
    | HeavyFact
    | CloseFact
    | Engaged | BrokeOff | Dogfight | Losses | Morale | Landed | Rearming | LostAboard
    | ScenarioFact | GotThrough
    | Beaten | Ended | Asked | Luck | Frame
)  # fmt: skip
