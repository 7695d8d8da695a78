"""What is wrong with a field, as a sentence."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from rules.basics.errors import InputError
from rules.basics.text import count, fold, listed
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.designs.synonyms import NONE

MAX_FIELDS = 100
MISSILES_HAVE_NO_ARCS = "launches its missiles dead ahead here, whatever their arcs in the file"

_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table of fields",
    "null": "blank",
}
_BOUNDS = {"<=": "at most", ">=": "at least", ">": "more than", "<": "less than", "": "exactly"}


def in_words(fault: str, fields: Collection[str], whole: str) -> str:
    """From msgspec's words. `whole` stands for the value itself, and `fields` are those that it may have."""
    cause, _, path = fault.partition(" - at `")
    place = _place(path.rpartition("$")[2])
    inside = f" in {place}" if place else ""
    if field := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return f"{field[1]} is missing{inside}"
    if field := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        guesses = [] if place else get_close_matches(field[1][:40], fields, 1)
        hint = f"; did you mean {guesses[0]}?" if guesses else ""
        return f'the field "{field[1][:40]}"{inside} is not understood{hint}'
    return f"{place or whole} {_demand(cause)}"


def _place(path: str) -> str:
    steps = []
    for name, index in re.findall(r"\.(\w+)|\[([^\]]*)\]", path):
        steps.append(f"{name} in" if name else f"item {int(index) + 1} of" if index.isdecimal() else "an entry of")
    return " ".join(reversed(steps)).removesuffix(" in").removesuffix(" of")


def _demand(cause: str) -> str:
    if size := re.match(r"Expected `(\w+)` of length ([<>]=|) ?(\d+)", cause):
        return f"must have {_BOUNDS[size[2]]} {count(int(size[3]), 'character' if size[1] == 'str' else 'item')}"
    if bound := re.fullmatch(r"Expected `\w+` ([<>]=?) (\S+)", cause):
        return f"must be {_BOUNDS[bound[1]]} {float(bound[2]):,.10g}"
    if types := re.fullmatch(r"Expected `([\w |]+)`, got `(\w+)`", cause):
        wanted = [_TYPES[kind] for kind in types[1].split(" | ") if kind in _TYPES and kind != "null"]
        found = "a number with decimals" if types[2] == "float" else _TYPES.get(types[2], "a date or a time")
        return f"must be {listed(wanted, 'or')}, not {found}"
    return "has a value that cannot be used"


def is_neutral(value: Any) -> bool:
    """False, nought, none or empty, all the way down."""
    if isinstance(value, dict | list):
        return all(map(is_neutral, value.values() if isinstance(value, dict) else value))
    return not value or (isinstance(value, str) and fold(value[:10]) in NONE)


def unread_fields(table: Mapping[str, Any], known: Collection[str], usual: Mapping[str, Any] = {}) -> list[str]:
    """The fields that say something, and are neither read nor harmless. A `usual` value says nothing."""
    if len(table) > MAX_FIELDS:
        raise InputError(f"a table has at most {MAX_FIELDS} fields, and one has {len(table):,}")
    said = {key: value for key, value in table.items() if key not in known and not is_neutral(value)}
    return [key for key, value in said.items() if key not in usual or str(value).lower() != str(usual[key])]


def not_understood(
    table: Mapping[str, Any], known: Collection[str], usual: Mapping[str, Any] = {}, holder: str = ""
) -> list[str]:
    """An obstacle for each unread field. `holder` is the part of the ship that the table describes."""
    inside = f" in {holder}" if holder else ""
    fields = unread_fields(table, known, usual)
    return [f"has {_shown(key, table[key])}{inside}, which is not understood" for key in fields]


def _shown(key: str, value: Any) -> str:
    if isinstance(value, dict | list | bool):
        return f'the field "{key[:40]}"'
    return f'"{key[:40]} = {str(value)[:40]}"'


def lacking(what: str) -> str:
    return f"has {what}, which FT2.5 lacks"


def strange_fighters(kind: str) -> str:
    return f"has {kind[:60]} fighters; a group here is one of {listed(list(FIGHTER_TYPES), 'or')}"
