"""How well the captain plays. Each figure is an amount of work, so a seed gives the same game on any machine."""

from typing import Literal, NamedTuple

Difficulty = Literal["easy", "normal", "hard"]


class Skill(NamedTuple):
    turns: int
    """How far it looks ahead."""
    guesses: int
    """The ways in which it imagines that the enemy may move."""
    insight: int
    """0 expects the enemy to hold course; 1, to answer its own holding course; 2, to see its answer coming."""
    whim: float
    """The expected damage that it will give up, at most, so as not to be foreseen."""
    shrewd: bool
    """It picks targets for the fleet, changes course at mid-turn, and plays for the clock."""


SKILLS: dict[Difficulty, Skill] = {
    "easy": Skill(turns=2, guesses=1, insight=0, whim=9, shrewd=False),
    "normal": Skill(turns=2, guesses=6, insight=1, whim=2, shrewd=True),
    "hard": Skill(turns=3, guesses=16, insight=2, whim=0.3, shrewd=True),
}
