"""What an organiser has chosen. A choice that does not apply to the mission is kept, for when it does."""

from typing import Literal, NamedTuple

import msgspec

from bot.matches.model.schedule import Schedule
from bot.runtime.durations import DAY
from rules.basics.geometry import Point
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.basics.windows import Pace
from rules.captain.skill import Difficulty
from rules.files.scenario import Scenario
from rules.files.terms_table import Reports
from rules.limits.model import Limits
from rules.terrain import Terrain

PICKUP, UPLOAD, SAVED = "pickup", "file", "saved"
"""The missions that are not stock ones."""

Movement = Literal["cinematic", "vector"]
Access = Literal["open", "author", "sealed"]
"""Of a player's scenario: it holds no secret of theirs; the organiser wrote it; or someone else did."""


class Deadline(NamedTuple):
    seconds: int | None
    """Where there is a schedule, its usual length."""
    schedule: Schedule | None = None

    def due_from(self, start: float) -> float:
        """Of a window that opens then."""
        assert self.seconds
        return self.schedule.first_from(start + self.schedule.least_notice) if self.schedule else start + self.seconds


class Written(msgspec.Struct, frozen=True):
    """A scenario that is not a stock one."""

    scenario: Scenario
    access: Access


class Usual(msgspec.Struct, frozen=True):
    """The server's defaults, as they were when the choosing began."""

    deadline: Deadline = Deadline(DAY)
    reports: Reports = "thread"
    pace: Pace = "half"
    rules: RuleChoice = DEFAULT_RULES


class PublicChoices(msgspec.Struct, frozen=True, omit_defaults=True):
    """None leaves it to the scenario, and then to the server. A field has the name of its option."""

    usual: Usual
    mission: str = "duel"
    rules: RuleChoice | None = None
    limits: Limits | None = None
    points: int | None = None
    sides: int | None = None
    table: Point | None = None
    terrain: Terrain | None = None
    shuffle: int = 0
    velocity: int | Literal["sensors"] | None = None
    turns: int | None = None
    movement: Movement | None = None
    cloaks: bool | None = None
    decoy_endurance: bool | None = None
    aces: bool | None = None
    fighter_surcharge: int | None = None
    deadline: Deadline | None = None
    pace: Pace | None = None
    reports: Reports | None = None
    friendly: bool | None = None
    difficulty: Difficulty | None = None
    knockout: bool = False
    """With the rounds and the allowance, for a league."""
    rounds: int | None = None
    allowance: int | None = None


class Choices(PublicChoices, frozen=True):
    """With the players' scenarios that they hold."""

    upload: Written | None = None
    saved: Written | None = None

    @property
    def public(self) -> PublicChoices:
        return PublicChoices(**{name: getattr(self, name) for name in PublicChoices.__struct_fields__})

    @property
    def held(self) -> dict[str, Written]:
        """By the mission that plays each."""
        return {key: one for key, one in ((UPLOAD, self.upload), (SAVED, self.saved)) if one}

    @property
    def written(self) -> Written | None:
        """The one that is being played."""
        return self.held.get(self.mission)

    @property
    def is_sealed(self) -> bool:
        """Whether the scenario has secrets from the organiser."""
        return self.written is not None and self.written.access == "sealed"

    @property
    def handed_on(self) -> "Choices":
        """For another organiser, who has not read what the last one wrote."""

        def sealed(written: Written | None) -> Written | None:
            return Written(written.scenario, "sealed") if written and written.access == "author" else written

        return msgspec.structs.replace(self, upload=sealed(self.upload), saved=sealed(self.saved))
