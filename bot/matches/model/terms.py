"""What a battle is played under: as its organiser chose, as everyone may know, and by a server's default."""

from collections.abc import Collection
from typing import Literal

import msgspec
from msgspec.structs import replace

from bot.matches.model.choices import Choices, Deadline
from bot.matches.model.clock import SHORT_DEADLINE
from bot.matches.model.schedule import Schedule
from bot.runtime.durations import DAY
from rules.basics.lesson_names import Lesson
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.basics.windows import Pace
from rules.captain.skill import Difficulty
from rules.files.scenario import Scenario
from rules.files.terms_table import NO_TERMS
from rules.limits.model import NO_LIMITS, Limits
from rules.mechanics.sensors import size_class
from rules.pickup import FleetTerms, flagships_wanted
from rules.pieces.battlefield import Battlefield
from rules.pieces.objective import FLEET, Objective, same_role
from rules.pieces.setup import Setup, SideSetup
from rules.views.facts import MapMark


class _Options(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    origin: Literal["stock", "uploaded", "shared", "pickup", "tutorial"] = "stock"
    """An uploaded scenario has secrets that a player wrote. A shared one is a player's too, but has none."""
    points: int = 0
    """Of a fleet that a player brings. In a mission it is the largest budget, and `budget` gives each side's."""
    surcharge: int = 0
    deadline: int | None = DAY
    channel_reports: bool = False
    schedule: Schedule | None = msgspec.field(default=None, name="daily")
    """Windows fall due by this, and `deadline` is then its usual length."""
    pace: Pace = "full"
    practice: bool = False
    """Against the computer, with lessons, and with the player's own picture in the thread."""
    friendly: bool = False
    """It changes nobody's rating."""
    difficulty: Difficulty = "normal"
    limits: Limits = NO_LIMITS
    later_lesson: Lesson | None = None
    """For a tutorial of something other than the basics."""

    @property
    def timing(self) -> Deadline:
        return Deadline(self.deadline, self.schedule)

    @property
    def is_tutorial(self) -> bool:
        return self.origin == "tutorial"

    @property
    def lesson(self) -> Lesson:
        return self.later_lesson or "basics"

    @property
    def has_short_deadline(self) -> bool:
        return self.deadline is not None and self.deadline < SHORT_DEADLINE

    @property
    def is_guided(self) -> bool:
        return self.is_tutorial or self.practice


class PublicTerms(_Options, frozen=True):
    """Without the scenario's forces, briefings and secret objectives."""

    title: str
    about: str
    least_sides: int
    field: Battlefield
    sides: tuple[SideSetup, ...]
    objectives: tuple[Objective, ...]
    landmarks: tuple[MapMark, ...]
    """The ships that a published mission places, and that a public objective is about."""
    lone_roles: tuple[str, ...]
    """Those that a published mission gives to just one ship."""
    has_objectives: bool
    """Secret ones count."""
    maybe_secrets: bool
    has_briefings: bool
    budgets: dict[str, int]
    flagships_wanted: tuple[str, ...]
    """The sides whose dearest ship a public objective is about."""
    fleet_terms: FleetTerms
    has_idle_limits: bool
    """Limits were chosen, as with a saved set, and nobody brings a fleet for them to bind."""

    def budget(self, side: str) -> int:
        """0 if it brings no fleet."""
        return self.budgets.get(side, 0)

    @property
    def common_budget(self) -> int:
        """0 unless all who bring a fleet have the same."""
        return self.points if set(self.budgets.values()) == {self.points} else 0

    def fleet_terms_for(self, side: str) -> FleetTerms:
        return self.fleet_terms._replace(budget=self.budget(side))


def _lone_roles(setup: Setup, objectives: Collection[Objective]) -> tuple[str, ...]:
    held = [role for piece in setup.pieces for role in piece.roles]
    named = dict.fromkeys(role for one in objectives for role in one.roles if not same_role(role, FLEET))
    return tuple(role for role in named if sum(same_role(role, other) for other in held) == 1)


def _landmarks(setup: Setup, objectives: Collection[Objective]) -> tuple[MapMark, ...]:
    return tuple(
        MapMark(piece.roles[0], piece.side, "ship", piece.at, piece.heading, size_class(piece.design.mass))
        for piece in setup.pieces
        if piece.at and piece.roles and not piece.arrival and any(one.names(piece) for one in objectives)
    )


class Terms(_Options, frozen=True):
    scenario: Scenario
    choices: Choices | None = None
    """What they were made from, where that is still known."""

    @property
    def as_played(self) -> "Terms":
        """Without how they were arrived at."""
        return replace(self, scenario=replace(self.scenario, rules=None, terms=NO_TERMS), choices=None)

    @property
    def budgeted_scenario(self) -> Scenario:
        """In which a pick-up battle is a mission with no objectives."""
        return self.scenario.with_budgets({side: self.budget(side) for side in self.sides})

    @property
    def maybe_secrets(self) -> bool:
        """Whether an objective may be secret, for all that anyone knows. Only an uploaded file is not open to read."""
        return self.origin == "uploaded" or any(one.secret for one in self.scenario.setup.objectives)

    @property
    def sides(self) -> list[str]:
        return [side.name for side in self.scenario.setup.sides]

    @property
    def fleet_terms(self) -> FleetTerms:
        field = self.scenario.setup.field
        return FleetTerms(self.points, self.surcharge, "cloaks" in field.options, self.limits, field.rule_choice)

    def budget(self, side: str) -> int:
        """0 if it brings no fleet."""
        return self.scenario.budgets.get(side, 0) if self.scenario.budgets else self.points

    def fleet_terms_for(self, side: str) -> FleetTerms:
        return self.fleet_terms._replace(budget=self.budget(side))

    def public(self, sides: Collection[str]) -> PublicTerms:
        scenario, setup = self.scenario, self.scenario.for_sides(sides)
        public = tuple(one for one in setup.objectives if not one.secret)
        return PublicTerms(
            title=scenario.name,
            about=scenario.about,
            least_sides=scenario.least_sides,
            field=setup.field,
            sides=setup.sides,
            objectives=public,
            landmarks=_landmarks(setup, public) if self.points and self.origin != "uploaded" else (),
            lone_roles=_lone_roles(setup, public) if self.origin != "uploaded" else (),
            has_objectives=bool(setup.objectives),
            maybe_secrets=self.maybe_secrets,
            has_briefings=any(side in scenario.briefings for side in sides),
            budgets={side: self.budget(side) for side in sides if self.budget(side)},
            flagships_wanted=flagships_wanted(setup, public),
            fleet_terms=self.fleet_terms,
            has_idle_limits=bool(self.choices and self.choices.limits and not self.points),
            **{name: getattr(self, name) for name in _Options.__struct_fields__},
        )


class SavedSet(msgspec.Struct, frozen=True):
    """Rules and limits that a server keeps under a name. A battle takes a copy."""

    name: str
    rules: RuleChoice
    limits: Limits


class ServerSettings(msgspec.Struct):
    channels: list[int] = []
    """Where battles may start; anywhere, if none is listed."""
    deadline: int | None = DAY
    channel_reports: bool = False
    schedule: Schedule | None = msgspec.field(default=None, name="daily")
    pace: Pace = "half"
    rules: RuleChoice = DEFAULT_RULES
    sets: list[SavedSet] = []
