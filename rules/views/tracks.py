"""Following a ship through a change of its track id."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from rules.views.facts import Retracked

T = TypeVar("T")


def new_ids(change: Retracked) -> dict[str, str]:
    """For the ship, and for any group in its bays."""
    return {change.was + bay: change.ship + bay for bay in ("", *ascii_lowercase)}


def renamed(value: T, ids: Mapping[str, str]) -> T:
    """Orders or facts, with each of those ids changed wherever it stands."""
    changed: Any = value
    if isinstance(value, str):
        changed = ids.get(value, value)
    elif isinstance(value, msgspec.Struct):
        changed = replace(value, **{name: renamed(part, ids) for name, part in msgspec.structs.asdict(value).items()})
    elif isinstance(value, list | tuple):
        changed = type(value)(renamed(part, ids) for part in value)
    return value if changed == value else cast(T, changed)


def followed_by(earlier: Sequence[T], facts: Sequence[T]) -> list[T]:
    """All those facts, with each ship under the id that it has after the last."""
    told = list(earlier)
    for fact in facts:
        if isinstance(fact, Retracked):
            told = renamed(told, new_ids(fact))
    return [*told, *facts]
