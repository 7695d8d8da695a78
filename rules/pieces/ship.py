"""A ship's record sheet. It holds only what its own side knows; who has identified it is kept with the observers."""

import msgspec

from rules.basics.geometry import Point
from rules.designs.catalogue import CATALOGUE
from rules.designs.system import CORE_SYSTEMS, System
from rules.pieces.condition import Condition

DECOY_THRUST = 6
DECOY_CEF = 6
DECOY_CEF_A_TURN = 3


class Manoeuvre(msgspec.Struct, frozen=True, omit_defaults=True):
    turn: int = 0
    """Points; starboard is positive."""
    accel: int = 0
    roll: bool = False


STEADY = Manoeuvre()


class Standing(msgspec.Struct, frozen=True, omit_defaults=True):
    auto_fire: bool = False
    emergency_crew: int = 0
    emergency_systems: tuple[str, ...] = CORE_SYSTEMS
    auto_dump: bool = False
    sweep: bool = False


class ThisTurn(msgspec.Struct, omit_defaults=True):
    """What a ship has done since the last plot."""

    plot: Manoeuvre = STEADY
    committed: int = 0
    change: Manoeuvre = STEADY
    strained: bool = False
    """M4: a drive hit is pending."""
    scraped: bool = False
    flight_deck_used: bool = False
    emergency_made: bool = False


class Ship(Condition, kw_only=True, omit_defaults=True):
    id: str
    side: str
    at: Point = (0.0, 0.0)
    heading: int = 12
    velocity: int = 0
    placed: bool = True
    max_start: int = 0
    trail: list[Point] = []
    shots: dict[str, int] = {}
    charged_from: dict[str, int] = {}
    """O6: the half-turn in which each plasma launcher may fire again."""
    decoy: bool = False
    decoy_cef: int | None = None
    cloak_turns: int = 0
    cloak_from: int = 0
    """S9: the first turn in which it may cloak again."""
    bridge_until: int | None = None
    life_until: int | None = None
    revival: int = 0
    fixed: Manoeuvre | None = None
    """H4: the move written a turn ahead, under the rating `fixed_thrust`."""
    fixed_thrust: int = 0
    last_target: str | None = None
    standing: Standing = Standing()
    now: ThisTurn = msgspec.field(default_factory=ThisTurn)

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def thrust(self) -> int:
        if self.decoy_cef is not None:
            return DECOY_THRUST * min(DECOY_CEF_A_TURN, self.decoy_cef)
        return super().thrust

    @property
    def on_table(self) -> bool:
        return self.placed and self.status in ("active", "hulk")

    @property
    def visible(self) -> bool:
        return self.on_table and not self.cloak_turns

    @property
    def can_fight(self) -> bool:
        """Whether it may fire, launch and defend."""
        return self.in_control and not (self.cloak_turns or self.shrouded or self.decoy)

    @property
    def under_thrust(self) -> bool:
        """G1: whether it has changed velocity in this turn."""
        return bool(self.now.plot.accel or self.now.change.accel)

    def usable(self, system: System) -> bool:
        return system.id not in self.down and self.shots.get(system.id) != 0

    def ready(self, *kinds: str) -> list[System]:
        """The systems of these kinds that work and are not spent, in design order."""
        return [system for system in self.design.systems if system.kind in kinds and self.usable(system)]

    def spend(self, system_id: str) -> None:
        if system_id in self.shots:
            self.shots[system_id] -= 1

    @property
    def fallible(self) -> list[str]:
        """H1: what rolls in a threshold check."""
        drive = ["drive"] if self.design.thrust and self.down.count("drive") < 2 else []
        return drive + [s.id for s in self.design.systems if CATALOGUE[s.kind].can_fail and self.usable(s)]
