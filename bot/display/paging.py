"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.display.message import MENU_SIZE, Option

T = TypeVar("T")


def pages(items: Sequence[T], size: int = MENU_SIZE) -> list[list[T]]:
    return [list(items[start : start + size]) for start in range(0, len(items), size)]


def menu_page(options: Sequence[Option], number: int, turn_to: Callable[[int], str]) -> list[Option]:
    """As many as one menu holds. If there are more, the last turns the page, by the value from `turn_to`."""
    if len(options) <= MENU_SIZE:
        return list(options)
    found = pages(options, MENU_SIZE - 1)
    number %= len(found)
    return [*found[number], Option(f"More… ({number + 1} of {len(found)})", turn_to((number + 1) % len(found)))]
