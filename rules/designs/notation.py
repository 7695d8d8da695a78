"""Systems as a design writes them: `2x beam-3 FP F FS`, `magazine 3 er`, `bay heavy`."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import groupby

from rules.basics.errors import InputError
from rules.basics.geometry import ARCS, arc_run
from rules.basics.text import fold
from rules.designs.catalogue import ALL_ROUND, CATALOGUE
from rules.designs.system import System

MAX_SYSTEMS = 200
MAX_BAYS = 26
"""A group is named by its bay's letter."""

_ENTRY = re.compile(r"(?:(\d{1,6}) ?[x×*] ?)?([a-z]+)(.*)")


def read_systems(entries: Iterable[str]) -> tuple[System, ...]:
    systems: list[System] = []
    numbers: Counter[str] = Counter()
    for entry in entries:
        repeats, system = read_entry(entry)
        if len(systems) + repeats > MAX_SYSTEMS:
            raise InputError(f"a ship may carry at most {MAX_SYSTEMS} systems")
        for _ in range(repeats):
            numbers[system.kind] += 1
            system_id = f"{system.kind}{numbers[system.kind]}"
            systems.append(System(system_id, system.kind, system.size, system.variant, system.arcs))
    if numbers["bay"] + numbers["womb"] > MAX_BAYS:
        raise InputError(f"a ship may have at most {MAX_BAYS} bays")
    return tuple(systems)


def read_entry(entry: str) -> tuple[int, System]:
    found = _ENTRY.fullmatch(fold(entry))
    if not found or found[2] not in CATALOGUE:
        guesses = get_close_matches(found[2][:60], CATALOGUE, 1, cutoff=0.75) if found else []
        hint = f"; did you mean {CATALOGUE[guesses[0]].example or guesses[0]}?" if guesses else ""
        raise InputError(f'"{entry[:60]}" is not a system{hint}')
    kind, item = found[2], CATALOGUE[found[2]]

    def wrong(cause: str) -> InputError:
        return InputError(f'"{entry[:60]}" {cause}; write it like "{item.example or kind}"')

    repeats = int(found[1] or 1)
    if not repeats:
        raise wrong("is fitted no times")
    words = re.findall(r"\d{1,9}|[a-z]+|[^\s,/-]", found[3])
    size = 0
    if sizes := item.classes or item.amounts:
        size = int(words.pop(0)) if words and words[0].isdecimal() else 0
        if size not in sizes:
            raise wrong(f"needs a number from {sizes[0]} to {sizes[-1]}")
    variant = item.default or ""
    if given := [word for word in words if word in item.variants]:
        variant = given[0]
        words.remove(variant)
    if variant not in item.variants:
        raise wrong(f"needs one of {', '.join(item.variants)}")
    arcs = {word.upper() for word in words}
    if strays := arcs - ({*ARCS, "ALL"} if item.arcs else set()):
        raise wrong(f'cannot take "{min(strays).lower()[:60]}"')
    if item.arcs and not arcs and item.arcs(System("", kind, size)) != ALL_ROUND:
        raise wrong(f"needs its arcs ({' '.join(ARCS)}, or all)")
    covered = () if not item.arcs else ARCS if "ALL" in arcs or not arcs else _in_order(arcs)
    return repeats, System("", kind, size, variant, covered)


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


def write_system(system: System) -> str:
    allowed = CATALOGUE[system.kind].arcs
    if not allowed or (system.arcs == ARCS and allowed(system) == ALL_ROUND):
        return type_name(system)
    return f"{type_name(system)} {'all' if system.arcs == ARCS else ' '.join(system.arcs)}"


def write_systems(systems: Iterable[System]) -> list[str]:
    runs = ((text, len(list(run))) for text, run in groupby(map(write_system, systems)))
    return [text if repeats == 1 else f"{repeats}x {text}" for text, repeats in runs]
