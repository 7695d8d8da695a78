"""A player's skill, and how a battle changes it: openskill's Plackett-Luce model."""

from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.matches.model.change import RatedSide

_MODEL = PlackettLuce()
FIRST_RATING, _POINTS_FOR_ONE_MU = 1500, 40


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def rating(self) -> int:
        return round(FIRST_RATING + _POINTS_FOR_ONE_MU * (self.mu - _MODEL.mu))


NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)


def _as_one_player(team: Sequence[Skill]) -> Skill:
    """openskill adds teammates up, but a side has the same fleet however many share it."""
    return Skill(fmean(one.mu for one in team), sqrt(fmean(one.sigma**2 for one in team))) if team else NEWCOMER


def skills_after(sides: Sequence[RatedSide], before: Mapping[int, Skill]) -> dict[int, Skill]:
    """Each player moves as their side would if it were as uncertain as they are."""
    strengths = [_as_one_player([before[user] for user in side.users]) for side in sides]
    after = {}
    for index, side in enumerate(sides):
        side_mu = strengths[index].mu
        for user in side.users:
            teams = [[_MODEL.rating(*strength)] for strength in strengths]
            teams[index] = [_MODEL.rating(side_mu, before[user].sigma)]
            (rated,) = _MODEL.rate(teams, ranks=[one.place for one in sides])[index]
            after[user] = Skill(before[user].mu + rated.mu - side_mu, rated.sigma)
    return after
