"""Tells the files that hold a battle from those that hold ships."""

import re
from typing import Literal

from rules.basics.errors import InputError
from rules.files.document import parse, unfenced

BattleText = Literal["scenario", "battle file", "record"]
HOW_TO_USE: dict[BattleText, str] = {
    "scenario": "To play it, use /battle new in a server, and attach it under file.",
    "battle file": (
        "It holds orders or dice, so the command line plays it: halfturn referee FILE. To fight it here, take out "
        "seed, dice, initiative, orders and until, and attach it to /battle new under file."
    ),
    "record": "To check its dice, run halfturn verify FILE on a computer. To watch the battle, use /battle replay.",
}

_PLAY = {"seed", "dice", "initiative", "orders", "until"}
_KEY = re.compile(
    r"""
      ^ [ \t]*+ \[\[?+ (?P<heading>\w++) (?:\.[^\]\n]{1,40}+)? \]\]?+ [ \t]*+ (?:\#|$)
    | (?:^|[{,]) [ \t]*+ (?P<toml>\w++) (?:\.[\w."“”]{1,40}+)? [ \t]*+ = [ \t]*+ ["'“”„‘\[{\d]
    | ["“”] (?P<json>\w++) ["“”] [ \t]*+ :
    """,
    re.MULTILINE | re.VERBOSE,
)


def _keys(text: str) -> set[str]:
    """Its own and its ships'. A text with a fault in it still shows what it was meant to be."""
    try:
        document = parse(text)
    except InputError:
        return {"".join(found).lower() for found in _KEY.findall(unfenced(text))}
    if not isinstance(document, dict):
        return set()
    ships = document["ship"] if isinstance(document.get("ship"), list) else []
    return {*document, *(key for ship in ships if isinstance(ship, dict) for key in ship)}


def has_ship_keys(text: str) -> bool:
    """Even if the ship lacks its mass, or is written on one line."""
    keys = _keys(text)
    return "systems" in keys or {"name", "hull"} <= keys or {"name", "ship"} <= keys


def battle_text(text: str) -> BattleText | None:
    """None for anything else, such as ships or orders."""
    keys = _keys(text)
    if {"commitment", "seed"} <= keys:
        return "record"
    if "sides" in keys or {"ship", "side"} <= keys or {"ship", "table"} <= keys or {"name", "table"} <= keys:
        return "battle file" if keys & _PLAY else "scenario"
    return None
