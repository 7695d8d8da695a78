"""The ships placed in an ftGameViewer game, which are ftShipBuilder's: a fleet for each player."""

from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.files.design_file import ship_label
from rules.files.document import convert, parse
from rules.files.field_faults import not_understood
from rules.files.ftshipbuilder import read_shipbuilder
from rules.files.imported import Fleet, Imported, check_ship_count
from rules.files.ship_by_ship import read_each

_Table = dict[str, Any]

_HARMLESS = ("name", "objtype", "svg", "position", "facing", "speed", "course", "movementmode", "vectors")
_AS_PLACED = "is imported as it was placed, without any damage or losses from the game"


class _Placing(msgspec.Struct):
    object: _Table | str
    id: str | int = ""
    owner: str | int = ""


class _State(msgspec.Struct):
    objects: list[_Table] = []


class _Game(msgspec.Struct):
    """Its other fields are about the table, the players and the turn."""

    commands: list[_Table]
    initialstate: _State = msgspec.field(default_factory=_State)


def is_game(document: Any) -> bool:
    return isinstance(document, dict) and "commands" in document


def read_game(document: Any) -> list[Fleet]:
    game = convert(document, _Game)
    placings = [one for one in game.initialstate.objects if fold(str(one.get("objtype"))) == "ship"]
    played = set()
    for command in game.commands:
        name = fold(str(command.get("name")))
        if name == "placeship":
            placings.append(command)
        elif name != "moveship":
            played |= {value for key, value in command.items() if key != "name" and isinstance(value, str)}
    if not placings:
        raise InputError("no ship has been placed in this ftGameViewer game")
    check_ship_count(len(placings))
    by_owner: dict[str, list[_Table]] = {}
    for placing in placings:
        by_owner.setdefault(str(placing.get("owner", "")), []).append(placing)
    return [read_each(owner if len(own) > 1 else "", own, partial(_ship, played)) for owner, own in by_owner.items()]


def _ship(played: set[str], written: _Table, number: int) -> Imported:
    """`played` holds the ids that the game's later commands name."""
    where = ship_label({"id": written.get("id")}, number)
    placing = convert(written, _Placing, where)
    try:
        # Early versions keep the ship as JSON inside a string.
        table = parse(placing.object) if isinstance(placing.object, str) else placing.object
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    if isinstance(table, dict) and not table.get("name"):
        table["name"] = table.get("class") or placing.id
    ship = read_shipbuilder(table, ship_label(table, number))
    unread = not_understood(written, (*_Placing.__struct_fields__, *_HARMLESS))
    notes = (*ship.notes, _AS_PLACED) if placing.id in played else ship.notes
    return replace(ship, obstacles=(*ship.obstacles, *unread), notes=notes)
