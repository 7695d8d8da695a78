"""Systems as a design writes them: `2x beam-3 FP F FS`, `magazine 3 er`, `bay heavy`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from enum import auto
from itertools import groupby

from msgspec.structs import replace

from rules.basics.errors import InputError, demand
from rules.basics.geometry import ARCS, arc_run
from rules.basics.reasons import Why
from rules.basics.text import fold
from rules.designs.catalogue import CATALOGUE
from rules.designs.system import System
from rules.designs.system_type import ALL_ROUND

MAX_SYSTEMS = 200
MAX_BAYS = 26
"""A group is named by its bay's letter."""

_ENTRY = re.compile(r"(?:(\d{1,6}) ?[x×*] ?)?([a-z]+)(.*)")


class SystemFault(Why):
    TOO_MANY = auto()
    ENTRY = auto()
    UNKNOWN = auto()
    NO_TIMES = auto()
    NEEDS_NUMBER = auto()
    NEEDS_VARIANT = auto()
    NEEDS_ARCS = auto()
    STRAY_WORD = auto()


def read_systems(entries: Iterable[str]) -> tuple[System, ...]:
    systems: list[System] = []
    numbers: Counter[str] = Counter()
    for entry in entries:
        with quoting(entry):
            repeats, system = read_entry(entry)
        check_system_count(len(systems) + repeats)
        for _ in range(repeats):
            numbers[system.kind] += 1
            systems.append(replace(system, id=f"{system.kind}{numbers[system.kind]}"))
    bays = sum("bay" in (system.kind, CATALOGUE[system.kind].serves_as) for system in systems)
    demand(bays <= MAX_BAYS, SystemFault.TOO_MANY, most=MAX_BAYS, what="bays")
    return tuple(systems)


def check_system_count(number: int) -> None:
    demand(number <= MAX_SYSTEMS, SystemFault.TOO_MANY, most=MAX_SYSTEMS, what="systems")


@contextmanager
def quoting(entry: str) -> Iterator[None]:
    """Any complaint from inside reads on from the entry, as it was written."""
    try:
        yield
    except InputError as error:
        raise InputError(SystemFault.ENTRY(text=entry, cause=error.reason)) from None


def read_entry(entry: str) -> tuple[int, System]:
    found = _ENTRY.fullmatch(fold(entry))
    if not found or found[2] not in CATALOGUE:
        guesses = get_close_matches(found[2][:60], CATALOGUE, 1, cutoff=0.75) if found else []
        raise InputError(SystemFault.UNKNOWN(guess=example_of(guesses[0]) if guesses else ""))
    repeats, kind = int(found[1] or 1), found[2]
    item, example = CATALOGUE[kind], example_of(kind)
    demand(repeats, SystemFault.NO_TIMES, example=example)
    words = re.findall(r"\d{1,9}|[a-z]+|[^\s,/-]", found[3])
    size = 0
    if sizes := item.classes or item.amounts:
        size = int(words.pop(0)) if words and words[0].isdecimal() else 0
        demand(size in sizes, SystemFault.NEEDS_NUMBER, least=sizes[0], most=sizes[-1], example=example)
    variant = item.default or ""
    if given := [word for word in words if word in item.variants]:
        variant = given[0]
        words.remove(variant)
    demand(variant in item.variants, SystemFault.NEEDS_VARIANT, known=item.variants, example=example)
    arcs = {word.upper() for word in words}
    if strays := arcs - ({*ARCS, "ALL"} if item.arcs else set()):
        raise InputError(SystemFault.STRAY_WORD(word=min(strays).lower(), example=example))
    if not item.arcs:
        return repeats, System("", kind, size, variant)
    demand(arcs or item.arcs(System("", kind, size)) == ALL_ROUND, SystemFault.NEEDS_ARCS, example=example)
    return repeats, System("", kind, size, variant, ARCS if "ALL" in arcs or not arcs else _in_order(arcs))


def example_of(kind: str) -> str:
    return CATALOGUE[kind].example or kind


def _in_order(arcs: set[str]) -> tuple[str, ...]:
    runs = (arc_run(first, len(arcs)) for first in ARCS)
    return next((run for run in runs if set(run) == arcs), tuple(arc for arc in ARCS if arc in arcs))


def type_name(system: System) -> str:
    """The system without its arcs: `beam-3`, `pulser-L`, `magazine 3 er`."""
    item = CATALOGUE[system.kind]
    if item.tunable:
        return f"{system.kind}-{system.variant.upper()}"
    size = f"-{system.size}" if item.classes else f" {system.size}" if item.amounts else ""
    return f"{system.kind}{size} {system.variant}".rstrip()


def kind_of(name: str) -> str:
    """From a `type_name`."""
    return re.split("[- ]", name)[0]


def gun_of(name: str) -> System:
    """From a `type_name`, as far as its dice go."""
    head, _, variant = name.partition(" ")
    kind, _, size = head.partition("-")
    return System("", kind, int(size) if size.isdecimal() else 0, variant)


def write_system(system: System) -> str:
    allowed = CATALOGUE[system.kind].arcs
    if not allowed or (system.arcs == ARCS and allowed(system) == ALL_ROUND):
        return type_name(system)
    return f"{type_name(system)} {'all' if system.arcs == ARCS else ' '.join(system.arcs)}"


def write_systems(systems: Iterable[System]) -> list[str]:
    runs = ((text, len(list(run))) for text, run in groupby(map(write_system, systems)))
    return [text if repeats == 1 else f"{repeats}x {text}" for text, repeats in runs]
