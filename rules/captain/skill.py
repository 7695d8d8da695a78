"""How well the captain plays. Each figure is an amount of work, so a seed gives the same game on any machine."""

from typing import Literal, NamedTuple

Difficulty = Literal["easy", "normal", "hard"]


class Skill(NamedTuple):
    guesses: int
    """The ways in which it imagines that the enemy may move. With one, it expects them to hold their course."""
    long_view: int
    """The turns that it looks ahead against enemies who take no notice of it."""
    slack: float
    """The expected damage that it will give up, at most, so as not to be foreseen."""
    shrewd: bool
    """It picks targets for the fleet, changes course at mid-turn, takes prizes, and plays for the clock."""
    rehearses: bool
    """It sketches every ship's course before it settles any, so that they move as one."""
    opens_within: int | None = None
    """It holds its fire until then. Poor steering alone loses few battles."""


SKILLS: dict[Difficulty, Skill] = {
    "easy": Skill(guesses=1, long_view=2, slack=16, shrewd=False, rehearses=False, opens_within=12),
    "normal": Skill(guesses=4, long_view=3, slack=4, shrewd=True, rehearses=False),
    "hard": Skill(guesses=16, long_view=8, slack=0.3, shrewd=True, rehearses=True),
}
