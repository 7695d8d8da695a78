"""Prints figures as the Markdown tables of docs/measurements.md."""

from collections.abc import Callable, Iterable, Sequence

from benchmarks.fleets import SIZES

LIMITS = {4: 3, 12: 3, 40: 10}
"""Units for one action, by ships a side."""


def table(heads: Sequence[str], rows: Iterable[Sequence[str]] = ()) -> None:
    print(f"\n| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for cells in rows:
        row(*cells)


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def over(value: float, limit: float) -> str:
    return ": **over**" if value > limit else ""


def figure(what: str, value: float, limit: float | None, unit: str, detail: str = "") -> None:
    verdict = "none" if limit is None else f"{limit:g}" + over(value, limit)
    row(what, f"{value:.3g} {unit}" + (f" ({detail})" if detail else ""), verdict)


def by_size(what: str, units: dict[str, dict[int, float]], is_limited: Callable[[str], bool], most: int | None) -> None:
    """The worst first: all that are over a limit, and at least `most` in all."""

    def share(name: str) -> float:
        return max(value / LIMITS[ships] for ships, value in units[name].items())

    def cell(name: str, ships: int) -> str:
        if (value := units[name].get(ships)) is None:
            return "-"
        return f"**{value:.1f}**" if is_limited(name) and value > LIMITS[ships] else f"{value:.1f}"

    ranked = sorted(units, key=share, reverse=True)
    shown = [name for place, name in enumerate(ranked) if most is None or place < most or share(name) > 1]
    table(
        [f"{what}, in units", *(f"{ships} a side" for ships in SIZES)],
        ([name + ("" if is_limited(name) else " (no limit)"), *(cell(name, n) for n in SIZES)] for name in shown),
    )
    counts = []
    for ships in SIZES:
        timed = [sizes[ships] for name, sizes in units.items() if is_limited(name) and ships in sizes]
        counts.append(f"{sum(value <= LIMITS[ships] for value in timed)} of {len(timed)} at {ships} a side")
    print(f"\nWithin the limit: {', '.join(counts)}.", flush=True)
