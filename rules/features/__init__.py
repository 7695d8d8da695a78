"""The rules that only some battles have, each in its own folder."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Literal, TypeVar

from rules.features import (
    bioships,
    boarding,
    cloaks,
    fighters,
    fronts,
    grasers,
    hull_rows,
    jump,
    long_torpedo,
    mines,
    nova,
    ramming,
    reflex,
    shroud,
    surrender,
    wave_gun,
)

FEATURES = (
    fighters,
    surrender,
    shroud,
    cloaks,
    bioships,
    fronts,
    nova,
    reflex,
    wave_gun,
    mines,
    ramming,
    boarding,
    jump,
    hull_rows,
    long_torpedo,
    grasers,
)
"""Where several have a part in one step, they take it in this order."""

FileName = Literal["systems", "model", "facts", "orders", "doctrine", "referee", "advice", "captain"]
T = TypeVar("T")


@cache
def _values(file: FileName) -> tuple[object, ...]:
    names = [f"{feature.__name__}.{file}" for feature in FEATURES]
    return tuple(vars(import_module(name)).get("FEATURE") for name in names if find_spec(name))


def declared(file: FileName, kind: type[T]) -> tuple[T, ...]:
    """The `FEATURE` of each feature's file of that name. A layer asks for its own file, and so loads no higher one."""
    return tuple(value for value in _values(file) if isinstance(value, kind))
