"""What a choice in the panel means. Their text is in menus that live on in Discord."""

from typing import Literal, cast, get_args

import msgspec

from rules.orders.picks import Pick

ALL_SHIPS = "all"
Section = Literal["", "next", "fire", "fighters", "power", "doctrine", "course"]
_SIGNS = {"adding": "+", "all": "*", "withdraw": "!", "shorthand": "~", "undo": "^", "alone": ""}


class PagePath(msgspec.Struct, frozen=True):
    """One screen of the panel."""

    unit: str = ""
    """A ship, a group, `ALL_SHIPS` or, for its course, a squadron; empty for the list of them."""
    section: Section = ""
    menu: str = ""
    """The long menu that is turned to page `number`."""
    number: int = 0

    def __str__(self) -> str:
        parts = [self.unit, self.section] if self.section else [self.unit]
        if self.menu:
            parts.append(f"{self.menu}-{self.number}")
        return "/".join(parts)


def read_path(text: str) -> PagePath:
    unit, *parts = text.split("/")
    menu, _, number = parts[-1].partition("-") if parts else ("", "", "")
    section = cast(Section, next((name for name in get_args(Section) if name in parts), ""))
    return PagePath(unit, section, menu, int(number)) if number.isdecimal() else PagePath(unit, section)


def tap_value(tap: PagePath | Pick) -> str:
    if isinstance(tap, PagePath):
        return f">{tap}"
    return _SIGNS[tap.scope] + (f"{tap.part}={tap.text}" if tap.part else tap.text)


def read_tap(value: str) -> PagePath | Pick:
    if value.startswith(">"):
        return read_path(value[1:])
    scope = next(scope for scope, sign in _SIGNS.items() if value.startswith(sign))
    part, _, text = value.removeprefix(_SIGNS[scope]).rpartition("=")
    return msgspec.convert((text, scope, part or None), Pick)
