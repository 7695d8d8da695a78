"""The ships placed in an ftGameViewer game, which are ftShipBuilder's: a fleet for each player."""

from typing import Any

import msgspec

from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.files.design_file import ship_label
from rules.files.document import convert, parse
from rules.files.ftshipbuilder import read_shipbuilder
from rules.files.imported import Fleet, Imported, check_ship_count


class _Placing(msgspec.Struct):
    object: dict[str, Any] | str
    id: str | int = ""
    owner: str | int = ""


class _Game(msgspec.Struct):
    commands: list[dict[str, Any]]


def is_game(document: Any) -> bool:
    return isinstance(document, dict) and "commands" in document


def read_game(document: Any) -> list[Fleet]:
    commands = convert(document, _Game, "ftGameViewer").commands
    placings = [command for command in commands if fold(str(command.get("name"))) == "placeship"]
    if not placings:
        raise InputError("no ship has been placed in this ftGameViewer game")
    check_ship_count(len(placings))
    fleets: dict[str, list[Imported]] = {}
    for number, command in enumerate(placings, 1):
        placing = convert(command, _Placing, f"placeShip {number}")
        # Early versions keep the ship as JSON inside a string.
        table = parse(placing.object) if isinstance(placing.object, str) else placing.object
        if isinstance(table, dict) and not table.get("name"):
            table["name"] = table.get("class") or placing.id
        fleets.setdefault(str(placing.owner), []).append(read_shipbuilder(table, ship_label(table, number)))
    return [Fleet(owner if len(ships) > 1 else "", ships) for owner, ships in fleets.items()]
