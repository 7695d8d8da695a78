"""A fighter group's record, as its own side knows it."""

from typing import Literal, Self

import msgspec
from msgspec.structs import replace

from rules.basics.geometry import Point
from rules.basics.rule_set import RuleSet
from rules.designs.fighter_types import FIGHTER_TYPES, FighterType

Task = Literal["move", "land", "attack", "maintain", "screen", "intercept"]
Pilots = Literal["average", "ace", "turkey"]

SCREEN_REACH = 3
SECONDARY_MOVE = 12


class Mission(msgspec.Struct, frozen=True, omit_defaults=True):
    task: Task
    target: str = ""
    at: Point | None = None


class FighterGroup(msgspec.Struct, kw_only=True, omit_defaults=True):
    id: str
    side: str
    carrier: str
    bay: str
    kind: str
    fighters: int
    full_strength: int
    cef: int
    flying: bool = False
    withdrawn: bool = False
    at: Point = (0.0, 0.0)
    ready_from: int | None = 1
    """The first turn in which it may launch; None if it stays in."""
    torpedoes_spent: bool = False
    mission: Mission | None = None
    engaged: list[str] = []
    """The groups that it is dogfighting, in the order that it met them."""
    riding: str | None = None
    """The ship that it moves with in this move."""
    attacked: str | None = None
    """The ship that it attacked in the last fire phase."""
    pilots: Pilots = "average"
    shown_pilots: Pilots = "average"
    """A3: what the other sides take it for."""
    drones: bool = False
    """B7: grown in a womb, with no morale and no aces."""

    def copy(self) -> Self:
        return replace(self, engaged=list(self.engaged))

    @property
    def type(self) -> FighterType:
        return FIGHTER_TYPES[self.kind]

    def full_cef(self, rules: RuleSet) -> int:
        return self.type.cef * rules.endurance

    @property
    def dice(self) -> int:
        """In an attack or a dogfight."""
        return self.fighters + (self.pilots == "ace")

    @property
    def morale_modifier(self) -> int:
        return (self.pilots == "turkey") - (self.pilots == "ace")

    @property
    def can_attack(self) -> bool:
        return self.cef > 0 and self.type.attacks_ships and not self.torpedoes_spent

    def can_launch(self, turn: int) -> bool:
        return self.fighters > 0 and not self.flying and self.ready_from is not None and self.ready_from <= turn
