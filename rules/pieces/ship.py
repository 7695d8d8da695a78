"""A ship's record sheet. It holds only what its own side knows; who has identified it is kept with the observers."""

from collections.abc import Iterator
from typing import Self

import msgspec
from msgspec.structs import replace

from rules.basics.geometry import Point
from rules.basics.reasons import Why
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.system import CORE_SYSTEMS, System
from rules.pieces.abilities import Act, Hindrance, bars_on, hooks, overruled
from rules.pieces.condition import Condition
from rules.pieces.course import Course
from rules.pieces.feature_pieces import Pools
from rules.pieces.motion import STEADY, Manoeuvre, Motion

DECOY_THRUST = 6
DECOY_CEF = 6
DECOY_CEF_A_TURN = 3


class Standing(msgspec.Struct, frozen=True, omit_defaults=True):
    auto_fire: bool = False
    emergency_crew: int = 0
    emergency_systems: tuple[str, ...] = CORE_SYSTEMS
    auto_dump: bool = False
    sweep: bool = False
    auto_defend: bool = True
    targets: tuple[str, ...] = ()
    """Contacts, and words such as `weakest`, in the order that auto fire prefers them."""
    open_within: int | None = None
    expend: bool = False
    leader: str = ""
    squadron: str = ""
    charge: bool = False
    course: Course | None = None
    wards: tuple[str, ...] = ()
    """The friends that its ADFCs are told to cover."""
    repair_first: tuple[str, ...] = ()
    name: str | None = None
    """What its own side calls it."""

    @property
    def guide(self) -> str:
        """The friend that it steers by, if any."""
        return self.course.mark if self.course and self.course.kind == "station" else self.leader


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
    waving: bool = False
    """X3: it fires a wave gun in the fire phase that is being resolved."""
    minesweeping: bool = False
    ramming: str = ""
    """X7: its target in this move."""
    pools: Pools | None = None
    """B2: a bioship's, once the plot has closed."""

    @property
    def holds_course(self) -> bool:
        return self.plot.holds_course and self.change.holds_course


class Stores(msgspec.Struct, omit_defaults=True):
    """What runs out."""

    shots: dict[str, int] = {}
    charged_from: dict[str, int] = {}
    """O6: the number of the move with which each plasma launcher may fire again."""
    decoy_cef: int | None = None
    charge: dict[str, int] = {}
    """X3: what each wave gun holds."""


class CloakTimer(msgspec.Struct, omit_defaults=True):
    turns: int = 0
    ready_from: int = 0
    """S9: the first turn in which it may cloak again."""


class Arrival(msgspec.Struct, frozen=True, omit_defaults=True):
    """A1."""

    turn: int
    by_ftl: bool = False


class CoreEffects(msgspec.Struct, omit_defaults=True):
    """H4 and H6: what follows from core hits and from losing the crew."""

    bridge_until: int | None = None
    life_until: int | None = None
    revival: int = 0
    fixed: Manoeuvre | None = None
    """The move written a turn ahead, under the rating `fixed_thrust`."""
    fixed_thrust: int = 0


class Ship(Condition, kw_only=True, omit_defaults=True):
    """Its condition, which an enemy can learn, and the parts that stay its owner's."""

    id: str
    side: str
    decoy: bool = False
    motion: Motion = Motion()
    placed: bool = True
    max_start: int = 0
    trail: tuple[Point, ...] = ()
    last_target: str | None = None
    standing: Standing = Standing()
    stores: Stores = msgspec.field(default_factory=Stores)
    cloak: CloakTimer = msgspec.field(default_factory=CloakTimer)
    core: CoreEffects = msgspec.field(default_factory=CoreEffects)
    stance: str | None = None
    """A feature's name for the one that it is in. Whatever sets it also ends it."""
    now: ThisTurn = msgspec.field(default_factory=ThisTurn)
    arrival: Arrival | None = None
    """While it is due."""
    leaves_in: int | None = msgspec.field(default=None, name="jump_turn")
    """X9: the turn in which it is to quit the table from where it stands, after its first leg."""
    has_boarded: bool = False
    spent_before: int = 0
    """The part of `spent` that it brought to the battle, which scores for nobody."""
    roles: tuple[str, ...] = ()
    """Others learn of one only through an objective that names it, once they have identified the ship."""

    def copy(self) -> Self:
        """It shares nothing that can be changed."""
        ship = super().copy()
        stores = self.stores
        ship.stores = replace(
            stores, shots={**stores.shots}, charged_from={**stores.charged_from}, charge={**stores.charge}
        )
        ship.cloak, ship.core, ship.now = replace(self.cloak), replace(self.core), replace(self.now)
        return ship

    @property
    def at(self) -> Point:
        return self.motion.at

    @property
    def heading(self) -> int:
        return self.motion.heading

    @property
    def velocity(self) -> int:
        return self.motion.velocity

    @property
    def cloaked(self) -> bool:
        return self.cloak.turns > 0

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def thrust(self) -> int:
        if self.stores.decoy_cef is not None:
            return DECOY_THRUST * min(DECOY_CEF_A_TURN, self.stores.decoy_cef)
        return overruled(hooks().thrust_now, self, super().thrust)

    @property
    def rated_thrust(self) -> int:
        """For a contest of agility: all that it has, whatever it has set aside."""
        return self.thrust if self.decoy else super().thrust

    @property
    def on_table(self) -> bool:
        return self.placed and self.status in ("active", "hulk")

    @property
    def visible(self) -> bool:
        return self.on_table and not self.cloaked

    def hindrances(self, act: Act, using: System | None = None) -> Iterator[Why]:
        """All that stops it from doing that now, with that system if one is given, wherever any target is."""
        for bar in bars_on(act):
            if bar.applies(self):
                yield bar.why
        if using is None:
            return
        if not self.usable(using):
            yield Hindrance.SYSTEM_DOWN if using.id in self.down else Hindrance.SYSTEM_SPENT
        weapon = WEAPONS.get(using.kind)
        if act is Act.ATTACK and weapon and weapon.control and not self.working("fc"):
            yield Hindrance.NO_FIRE_CONTROL

    def hindrance(self, act: Act, using: System | None = None) -> Why | None:
        return next(self.hindrances(act, using), None)

    def may(self, act: Act, using: System | None = None) -> bool:
        return self.hindrance(act, using) is None

    def is_leaving(self, turn: int) -> bool:
        """X9: whether it will try to quit the table after that turn's first leg."""
        return self.leaves_in == turn and self.may(Act.USE_FTL)

    @property
    def readied(self) -> str:
        """The kind of weapon that it has given up its guns for, if nothing else hinders it."""
        bars = [bar for bar in bars_on(Act.ATTACK) if bar.applies(self)]
        return bars[0].for_weapon if len(bars) == 1 else ""

    @property
    def screen(self) -> int:
        return super().screen if self.may(Act.RAISE_SCREENS) else 0

    @property
    def under_thrust(self) -> bool:
        """G1: whether it has changed velocity in this turn."""
        return self.now.plot.burns or self.now.change.burns

    def usable(self, system: System) -> bool:
        return system.id not in self.down and self.stores.shots.get(system.id) != 0

    def ready(self, *kinds: str) -> list[System]:
        """The systems of these kinds that work and are not spent, in design order."""
        return [system for system in self.design.systems if system.kind in kinds and self.usable(system)]

    def spend(self, system_id: str) -> None:
        if system_id in self.stores.shots:
            self.stores.shots[system_id] -= 1
        elif weapon := WEAPONS.get(self.design.by_id[system_id].kind):
            self.spent += weapon.hull_cost

    @property
    def fallible(self) -> list[str]:
        """H1: what rolls in a threshold check."""
        drive = ["drive"] if self.design.has_drive and self.down.count("drive") < 2 else []
        return drive + [s.id for s in self.design.systems if CATALOGUE[s.kind].can_fail and self.usable(s)]
