"""What someone who is looking for a game asks for, and the battle that two such people can agree on."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from bot.matches.arranging import terms_of
from bot.matches.model.choices import PICKUP, Choices, Deadline, Usual
from bot.matches.model.terms import Terms
from rules.basics.rule_choice import RuleChoice
from rules.basics.windows import Pace
from rules.limits.model import Limits

T = TypeVar("T")

USUAL_SIZE = "duel"
MOST_STRETCH = 3
"""Nobody is given a deadline of more than so many times the one that they asked for."""


class Wishes(msgspec.Struct, frozen=True, omit_defaults=True):
    """None fits anything."""

    size: str | int | None = None
    """A stock scenario's key, or the points of each side's own fleet."""
    rules: RuleChoice | None = None
    limits: Limits | None = None
    """Of the saved set that was named as the rules."""
    deadline: Deadline | None = None
    pace: Pace | None = None


class _Clash(Exception):
    pass


def _same(one: T, other: T) -> T:
    if one != other:
        raise _Clash
    return one


def _longer(one: Deadline, other: Deadline) -> Deadline:
    """A set time fits only itself, and so does having no deadline."""
    if one.schedule or other.schedule or not one.seconds or not other.seconds:
        return _same(one, other)
    shorter, longer = sorted((one.seconds, other.seconds))
    if longer > MOST_STRETCH * shorter:
        raise _Clash
    return Deadline(longer)


def _settled(one: T | None, other: T | None, settle: Callable[[T, T], T] = _same) -> T | None:
    if one is None:
        return other
    return one if other is None else settle(one, other)


def common_ground(one: Wishes, other: Wishes) -> Wishes | None:
    """None if they do not fit."""
    try:
        return Wishes(
            _settled(one.size, other.size),
            _settled(one.rules, other.rules),
            _settled(one.limits, other.limits),
            _settled(one.deadline, other.deadline, _longer),
            _settled(one.pace, other.pace),
        )
    except _Clash:
        return None


def terms_wished(wishes: Wishes, usual: Usual) -> Terms:
    """Raises if they cannot be played, as when no fleet of that size is within those limits."""
    size = wishes.size or USUAL_SIZE
    mission, points = (PICKUP, size) if isinstance(size, int) else (size, None)
    return terms_of(
        Choices(usual, mission, wishes.rules, wishes.limits, points, deadline=wishes.deadline, pace=wishes.pace)
    )
