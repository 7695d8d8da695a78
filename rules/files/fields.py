"""A table's fields: converting them, and finding those that nothing reads."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

import msgspec

from rules.basics.errors import InputError, demand
from rules.basics.reasons import Reason
from rules.basics.text import fold
from rules.designs.notation import MAX_SYSTEMS
from rules.designs.synonyms import NONE
from rules.files.reasons import FileFault, Foreign, Place, Trait, located

MAX_FIELDS = 100

T = TypeVar("T")
Table = dict[str, Any]
Few = Annotated[list[T], msgspec.Meta(max_length=MAX_SYSTEMS)]


def convert(value: Any, kind: type[T], name: Reason | str = "") -> T:
    """`name` is what to call the value itself, where `about` does not say."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(_fault(str(error), getattr(kind, "__struct_encode_fields__", ()), name)) from None


def _fault(message: str, fields: Collection[str], name: Reason | str) -> Reason:
    """From msgspec's words."""
    cause, _, path = message.partition(" - at `")
    steps = re.findall(r"\.(\w+)|\[([^\]]*)\]", path.rpartition("$")[2])
    place = Place.FIELD(path=[int(index) if index.isdecimal() else key for key, index in steps]) if steps else None
    if field := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return FileFault.FIELD_MISSING(field=field[1], place=place)
    if field := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        guesses = [] if place else get_close_matches(field[1][:40], fields, 1)
        return FileFault.NO_SUCH_FIELD(field=field[1], place=place, guess="".join(guesses))
    fault = Trait.BAD_VALUE(message=cause)
    return located(place or name, fault) if place or name else fault


def check_at_most(most: int, number: int, holder: str, *what: str) -> None:
    demand(number <= most, FileFault.TOO_MANY, holder=holder, most=most, what=what, number=number)


def among(field: str, written: str, known: Collection[str]) -> Any:
    """The known word that was written. Any other is refused."""
    demand(fold(written) in known, FileFault.NOT_ONE_OF, field=field, known=list(known), text=written)
    return fold(written)


def without(table: Table, *keys: str) -> Table:
    return {key: value for key, value in table.items() if key not in keys}


def is_neutral(value: Any) -> bool:
    """False, nought, none or empty, all the way down."""
    if isinstance(value, dict | list):
        return all(map(is_neutral, value.values() if isinstance(value, dict) else value))
    return not value or (isinstance(value, str) and fold(value[:10]) in NONE)


def _unread(table: Table, known: Collection[str]) -> Table:
    """The fields that say something, and are neither read nor harmless."""
    check_at_most(MAX_FIELDS, len(table), "table", "fields")
    return {key: value for key, value in table.items() if key not in known and not is_neutral(value)}


def not_understood(
    table: Table, known: Collection[str], holder: Reason | None = None, usual: Mapping[str, str] = {}
) -> list[Reason]:
    """An obstacle for each unread field of a ship, or of the `holder` in it. A `usual` value says nothing."""
    unread = {key: value for key, value in _unread(table, known).items() if str(value).lower() != usual.get(key)}
    shown = {key: None if isinstance(value, dict | list | bool) else str(value) for key, value in unread.items()}
    return [Foreign.UNREAD_FIELD(field=key, value=value, holder=holder) for key, value in shown.items()]


def lacked(things: Mapping[str, object]) -> list[Reason]:
    """An obstacle for each that the ship has, of things that other tools allow."""
    return [Foreign.LACKED(name=name) for name, present in things.items() if present]


def passed_over(table: Table, known: Collection[str], holder: str) -> tuple[Reason, ...]:
    """A field that belongs to no ship can refuse none, so it is only named."""
    return tuple(FileFault.FIELD_LEFT_OUT(holder=holder, field=key) for key in _unread(table, known))
