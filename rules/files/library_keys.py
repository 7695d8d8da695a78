"""What a fleet file says of a ship besides its design: its own name, and where a library keeps it."""

from typing import Any

import msgspec
from msgspec.structs import replace

from rules.basics.text import shortened, tidy
from rules.files.design_file import MAX_NAME, quoted, read_name, read_ship, write_design
from rules.files.document import convert
from rules.files.imported import MAX_FLEET_NAME, Imported


class _Keys(msgspec.Struct):
    called: str | int = ""
    navies: list[str | int] = []
    fleet_only: bool = False


def read_kept_ship(table: Any, where: str) -> Imported:
    keys = convert(table, _Keys, where)
    ship = read_ship({key: value for key, value in table.items() if key not in _Keys.__struct_fields__}, where)
    return replace(
        ship,
        called=shortened(str(keys.called), MAX_NAME),
        name_was_cut=ship.name_was_cut or len(tidy(str(keys.called))) > MAX_NAME,
        navies=tuple(read_name(navy, f"navy of {where}", MAX_FLEET_NAME) for navy in keys.navies),
        fleet_only=keys.fleet_only,
    )


def write_kept_ship(ship: Imported) -> str:
    given = {key: getattr(ship, key) for key in _Keys.__struct_fields__}
    return write_design(ship.design) + "".join(f"{key} = {quoted(value)}\n" for key, value in given.items() if value)
