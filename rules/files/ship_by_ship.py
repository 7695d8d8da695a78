"""A ship that cannot be read costs its file nothing else."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import chain, repeat
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.text import count
from rules.designs.pricing import points
from rules.files.field_faults import unread_fields
from rules.files.imported import Fleet, Imported

T = TypeVar("T")

_MOST_REASONS = 3


def read_each(name: str, entries: Iterable[T], read: Callable[[T, int], Imported], counts: Iterable[int] = ()) -> Fleet:
    """`read` is given each entry and its number, and names the ship in any error. `counts` repeats the entries."""
    ships, left_out = [], []
    for number, (entry, times) in enumerate(zip(entries, chain(counts, repeat(1)), strict=False), 1):
        try:
            ships += [read(entry, number)] * times
        except InputError as error:
            left_out += [str(error)] * times
    return Fleet(name, ships, left_out=tuple(left_out))


def passed_over(table: Mapping[str, Any], known: Collection[str], holder: str) -> tuple[str, ...]:
    """A field that belongs to no ship can refuse none, so it is named."""
    fields = unread_fields(table, known)
    return tuple(f'{holder} field "{key[:40]}" is not understood, and is left out' for key in fields)


def with_stated_total(fleet: Fleet, stated: int) -> Fleet:
    ours = sum(points(ship.design) for ship in fleet.ships)
    if stated in (0, ours) or fleet.left_out or any(ship.obstacles for ship in fleet.ships):
        return fleet
    return replace(fleet, notes=(*fleet.notes, f"the ships cost {ours} points here, not the {stated} stated"))


def require_a_ship(fleets: list[Fleet]) -> None:
    if any(fleet.ships for fleet in fleets):
        return
    reasons = list(dict.fromkeys(reason for fleet in fleets for reason in fleet.left_out))
    shown = reasons[:_MOST_REASONS]
    if more := len(reasons) - len(shown):
        shown.append(f"{count(more, 'more ship')} cannot be read either")
    raise InputError(" Also, ".join([*map(closed, shown[:-1]), *shown[-1:]]))


def closed(sentence: str) -> str:
    return sentence if sentence.endswith((".", "?")) else f"{sentence}."
