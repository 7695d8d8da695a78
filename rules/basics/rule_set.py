"""A rule set is a value: its numbers, and the table of its turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from rules.basics.windows import FIRING, MOVING, WAITING, WINDOWS, Moment, Pace, Window, second_half

LEGS = 2
"""M2: of a turn's movement."""


class TurnStep(Enum):
    """The referee has a procedure for most, and any feature may add its own to one."""

    ANNOUNCEMENTS = auto()
    PLOTS = auto()
    CHANGES = auto()
    INITIATIVE = auto()
    GROUPS_MOVE = auto()
    LAUNCHES = auto()
    DISGUISES = auto()
    SHIPS_MOVE = auto()
    DAMAGE = auto()
    DEPARTURES = auto()
    SHIPS_MOVE_ON = auto()
    IDENTIFICATION = auto()
    TARGETS_PICKED = auto()
    WEAPONS_READIED = auto()
    THREATS = auto()
    DOGFIGHTS = auto()
    POINT_DEFENCE = auto()
    GROUP_LOSSES = auto()
    STRIKES = auto()
    COLLISIONS = auto()
    AUTO_FIRE = auto()
    LINGERING_FIRE = auto()
    SHIPS_FIRE = auto()
    LATE_FIRE = auto()
    CLOSE_ACTION = auto()
    SWEEPS = auto()
    RECHARGING = auto()
    DAMAGE_CONTROL = auto()
    TIMERS = auto()
    OBJECTIVES = auto()
    ARRIVALS = auto()
    END_OF_TURN = auto()
    VICTORY = auto()


@dataclass(frozen=True)
class RuleSet:
    turn: Mapping[Window, tuple[TurnStep, ...]]
    """The windows in order, each with the steps that run when it closes."""
    rows: int
    """Of a usual hull."""
    doubling: int
    """What hull, armour and limited shots are multiplied by."""
    endurance: int
    """What a group's CEF is multiplied by."""
    hits_to_down_a_fighter: int
    """For point defence."""
    morale: bool
    """F4: whether groups roll for it."""
    maintains_attacks: bool
    """F3: whether a group may."""
    fighter_surcharge: int
    """The points that each fighter costs extra, unless an organiser says otherwise."""
    mass_a_crew_unit: int
    threshold_die: int
    core_rows: tuple[int, ...]
    """Those at which the core systems are checked."""
    core_margin: int
    """How much more than the other systems they need to fail."""
    core_block: bool
    """Whether one die serves for the three core systems, and not one each."""
    alternate_core: bool
    immediate_repair: bool
    stealth_rows: tuple[int, ...]
    """A level is lost with each."""

    @property
    def windows(self) -> tuple[Window, ...]:
        return tuple(self.turn)

    @cached_property
    def moves_a_turn(self) -> int:
        """Each is followed by a fire phase."""
        return sum(window in MOVING for window in self.turn)

    @cached_property
    def legs_a_move(self) -> int:
        return LEGS // self.moves_a_turn

    @property
    def has_mid_turn(self) -> bool:
        return self.moves_a_turn > 1

    @property
    def fire_windows(self) -> tuple[Window, ...]:
        return tuple(window for window in self.turn if window in FIRING)

    def next_fire(self, window: Window) -> Window:
        """The fire window that goes with this window's move."""
        to_come = (one for one in self.fire_windows if WINDOWS.index(one) >= WINDOWS.index(window))
        return next(to_come, self.fire_windows[-1])

    def move_number(self, moment: Moment) -> int:
        """Of the move that it goes with, counted from 1 over the whole battle."""
        return self.moves_a_turn * (moment.turn - 1) + 1 + (self.has_mid_turn and second_half(moment.window))

    def has_more_windows(self, window: Window, pace: Pace) -> bool:
        """Whether a player may be asked again before the next turn."""
        return any(later in WAITING[pace] for later in self.remaining(window)[1:])

    def remaining(self, window: Window) -> tuple[Window, ...]:
        """The windows that orders can still be written for, the open one first."""
        return ("deploy",) if window == "deploy" else self.windows[self.windows.index(window) :]

    def threshold_number(self, row: int) -> int:
        """H1: the least that fails once this row is lost."""
        return max(2, self.threshold_die + 1 - row)

    def check_number(self, rows: range) -> int:
        """H1: the least face that fails when these rows are lost together, each extra one adding 1 to the die."""
        return self.threshold_number(rows[-1]) - (len(rows) - 1)

    def core_number(self, rows: range) -> int | None:
        """H3 and N5: the same for the core systems, or None if they do not roll."""
        number = self.check_number(rows) + self.core_margin
        return number if number <= self.threshold_die and any(row in rows for row in self.core_rows) else None


_MOVE = (
    TurnStep.INITIATIVE,  # 2 and 11
    TurnStep.GROUPS_MOVE,  # 3 and 12
    TurnStep.LAUNCHES,  # 4 and 13
    TurnStep.DISGUISES,
    TurnStep.SHIPS_MOVE,  # 5 and 14
    TurnStep.DAMAGE,
    TurnStep.DEPARTURES,
)
_AFTER_A_MOVE = (
    TurnStep.IDENTIFICATION,
    TurnStep.TARGETS_PICKED,  # 6 and 15
)
_FAILED_DEPARTURES = (TurnStep.SHIPS_MOVE_ON, TurnStep.DAMAGE)
"""N8: a ship that was to leave after the first leg of a whole move, and did not, flies the second."""
_FIRE_PHASE = (
    TurnStep.WEAPONS_READIED,
    TurnStep.THREATS,  # 7 and 16
    TurnStep.DOGFIGHTS,
    TurnStep.POINT_DEFENCE,
    TurnStep.STRIKES,  # 8 and 17
    TurnStep.GROUP_LOSSES,
    TurnStep.COLLISIONS,
    TurnStep.DAMAGE,
    TurnStep.AUTO_FIRE,  # 9 and 18
    TurnStep.LINGERING_FIRE,
    TurnStep.SHIPS_FIRE,
    TurnStep.DAMAGE,
    TurnStep.LATE_FIRE,
    TurnStep.DAMAGE,
    TurnStep.CLOSE_ACTION,
    TurnStep.SWEEPS,
    TurnStep.RECHARGING,
)
_TURN_ENDS = (
    TurnStep.DAMAGE_CONTROL,  # 19
    TurnStep.TIMERS,  # 20
    TurnStep.IDENTIFICATION,
    TurnStep.OBJECTIVES,  # 21
    TurnStep.ARRIVALS,
    TurnStep.END_OF_TURN,
    TurnStep.VICTORY,
)

HIGH_RESOLUTION = RuleSet(
    turn={
        "plot": (TurnStep.ANNOUNCEMENTS, TurnStep.PLOTS, *_MOVE, *_AFTER_A_MOVE),  # 1
        "fire1": _FIRE_PHASE,
        "adjust": (TurnStep.CHANGES, *_MOVE, *_AFTER_A_MOVE),  # 10
        "fire2": _FIRE_PHASE,
        "repair": _TURN_ENDS,
    },
    rows=8,
    doubling=2,
    endurance=2,
    hits_to_down_a_fighter=2,
    morale=True,
    maintains_attacks=True,
    fighter_surcharge=2,
    mass_a_crew_unit=10,
    threshold_die=12,
    core_rows=(4, 6, 8, 10),
    core_margin=3,
    core_block=True,
    alternate_core=True,
    immediate_repair=True,
    stealth_rows=(4, 6),
)
"""T1, with the source's numbers for its 21 steps."""

STANDARD = RuleSet(
    turn={
        "plot": (TurnStep.ANNOUNCEMENTS, TurnStep.PLOTS, *_MOVE, *_FAILED_DEPARTURES, *_AFTER_A_MOVE),
        "fire": _FIRE_PHASE,
        "repair": _TURN_ENDS,
    },
    rows=4,
    doubling=1,
    endurance=1,
    hits_to_down_a_fighter=1,
    morale=False,
    maintains_attacks=False,
    fighter_surcharge=0,
    mass_a_crew_unit=20,
    threshold_die=6,
    core_rows=(1, 2, 3, 4, 5),
    core_margin=1,
    core_block=False,
    alternate_core=False,
    immediate_repair=False,
    stealth_rows=(2, 3),
)
"""N1 to N9."""
