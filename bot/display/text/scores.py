"""Scores in words: a running one with what it may leave out, and a final one item by item."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot.display.text.markup import escape
from bot.display.text.objectives import task_words, unit_of
from bot.display.text.words import side_name, some_of
from rules.basics.text import count, listed
from rules.views.scores import Doubt, Fate, KnownScore, Progress, Spoil

_DOUBTS: dict[Doubt, str] = {
    "unidentified": "unidentified ships",
    "cloaked": "cloaked or unidentified ships",
    "left": "ships that left",
    "secret": "secret objectives",
}
_FATES: dict[Fate, str] = {
    "damaged": "damage done to {}",
    "lost": "the rest of {}, lost with hull to spare",
    "captured": "the rest of {}, captured",
    "left": "half of what was left of {}, for leaving the battle",
    "cloaked": "half of what was left of {}, still cloaked",
    "mishap": "the hull that {} spent, or lost to no enemy",
}
_MOST_NAMED = 4


def figures(scores: Mapping[str, KnownScore], name: Callable[[str], str] = side_name) -> str:
    """`Red 40, Blue 15+`, where a plus marks a score that may be higher."""
    return ", ".join(f"{name(side)} {one.points:.0f}{'' if one.is_whole else '+'}" for side, one in scores.items())


def is_whole(scores: Mapping[str, KnownScore]) -> bool:
    return all(one.is_whole for one in scores.values())


def maybe_hidden(scores: Mapping[str, KnownScore]) -> str:
    holds = [f"{one.unsure_holds} for {side_name(side)}" for side, one in scores.items() if one.unsure_holds]
    sources = [words for doubt, words in _DOUBTS.items() if any(doubt in one.doubts for one in scores.values())]
    parts = [f"up to {listed(holds)} from holding a circle"] if holds else []
    parts += [f"points from {listed(sources)}"] if sources else []
    return f"May be hidden: {'; '.join(parts)}."


def running_score(scores: Mapping[str, KnownScore]) -> list[str]:
    """The figures, and then anything that they may leave out."""
    if is_whole(scores):
        return [f"Score: {figures(scores)}."]
    return [f"Known score: {figures(scores)}.", maybe_hidden(scores)]


class Item(NamedTuple):
    points: float
    words: str


def objective_items(one: Progress, turns_unopposed: int) -> list[Item]:
    objective = one.objective
    awarded = turns_unopposed if objective.kind == "hold" else 0
    earned = one.times - awarded

    def item(times: int, how: str) -> Item:
        return Item(times * objective.points, f"{task_words(objective)} ({'secret; ' * objective.secret}{how})")

    items = [item(earned, f"{count(earned, unit_of(objective))} at {objective.points}")] if earned else []
    if awarded:
        items.append(item(awarded, f"{count(awarded, 'unplayed turn')} at {objective.points}, awarded unopposed"))
    return items or [item(0, "not done")]


def spoil_items(spoils: Sequence[Spoil], shared: bool = False) -> list[Item]:
    """It is `shared` where each ship has several enemy sides."""
    items = []
    for fate, words in _FATES.items():
        if alike := [one for one in spoils if one.fate == fate]:
            names = [escape(name) for name in dict.fromkeys(one.ship for one in alike)]
            share = "a share of " if shared and fate not in ("damaged", "captured") else ""
            items.append(Item(sum(one.points for one in alike), share + words.format(some_of(names, _MOST_NAMED))))
    return items


def item_lines(items: Sequence[Item], total: float) -> list[str]:
    """In whole points that add up to the rounded total: those with the largest fractions are rounded up."""
    points = [math.floor(item.points) for item in items]
    by_fraction = sorted(range(len(items)), key=lambda place: points[place] - items[place].points)
    for place in by_fraction[: round(total) - sum(points)]:
        points[place] += 1
    return [f"- {whole}: {item.words}" for whole, item in zip(points, items, strict=True)]
