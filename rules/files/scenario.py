"""A scenario: a battle file's position with a name, checked for fair play."""

from collections.abc import Callable, Collection
from typing import Annotated

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.text import tidy
from rules.designs.design import Design
from rules.designs.pricing import MAX_DECOY_SIGNATURE, problems
from rules.files.battle_file import read_battle
from rules.files.design_file import read_name
from rules.files.document import convert, parse
from rules.pieces.battlefield import SIDES
from rules.pieces.objective import Objective
from rules.pieces.setup import Piece, Setup

_REFEREE_ONLY = ("seed", "dice", "initiative", "orders", "until")
MAX_TABLE = 1000
MAX_PIECES, MAX_SYSTEMS_IN_ALL = 120, 4000


class Scenario(msgspec.Struct, frozen=True):
    name: str
    about: str
    setup: Setup
    least_sides: int
    briefings: dict[str, str] = {}
    """Each is for its own side alone."""

    def for_sides(self, names: Collection[str]) -> Setup:
        """The set-up with only these seats taken."""
        setup = self.setup
        sides = tuple(side for side in setup.sides if side.name in names)
        pieces = tuple(piece for piece in setup.pieces if piece.side in names)
        objectives = (_about_those_present(one, pieces) for one in setup.objectives if one.side in names)
        return replace(setup, sides=sides, pieces=pieces, objectives=tuple(filter(None, objectives)))


def _about_those_present(objective: Objective, pieces: Collection[Piece]) -> Objective | None:
    present = {piece.design.name for piece in pieces if objective.names(piece.side, piece.design)}
    ships = tuple(name for name in objective.ships if name in present)
    return replace(objective, ships=ships) if ships or not objective.ships else None


class _Header(msgspec.Struct):
    name: str = "Custom scenario"
    about: Annotated[str, msgspec.Meta(max_length=400)] = ""
    least_sides: Annotated[int, msgspec.Meta(ge=2, le=len(SIDES))] = len(SIDES)


def read_scenario(text: str, stock: Callable[[str], Design]) -> Scenario:
    document = parse(text)
    header = convert(document, _Header)
    if fixed := [key for key in _REFEREE_ONLY if key in document]:
        raise InputError(f"a scenario may not hold {fixed[0]}: that is for the players and the dice to decide")
    file = read_battle({key: value for key, value in document.items() if key not in _Header.__struct_fields__}, stock)
    setup = file.setup
    if not setup.field.table or max(setup.field.table) > MAX_TABLE:
        raise InputError(f"a scenario needs a table of at most {MAX_TABLE} mu each way, such as table = [72, 48]")
    for side in setup.sides:
        if side.name not in SIDES:
            raise InputError(f"a scenario's sides are {', '.join(SIDES)}, not {side.name}")
        if side.score is not None:
            raise InputError(f"a scenario may not fix a sensor score, as this one does for {side.name}")
    if len(setup.pieces) > MAX_PIECES:
        raise InputError(
            f"a scenario holds at most {MAX_PIECES} ships and decoys, and this one has {len(setup.pieces)}"
        )
    if (systems := sum(len(piece.design.systems) for piece in setup.pieces)) > MAX_SYSTEMS_IN_ALL:
        raise InputError(f"a scenario holds at most {MAX_SYSTEMS_IN_ALL:,} systems, and this one has {systems:,}")
    for piece in setup.pieces:
        if piece.decoy and piece.design.mass > MAX_DECOY_SIGNATURE:
            raise InputError(f"a decoy's signature must be at most {MAX_DECOY_SIGNATURE}")
        if not piece.decoy and (found := problems(piece.design)):
            raise InputError(f'ship "{piece.design.name}" is illegal: {"; ".join(found[:5])}')
    cloaks = ("cloaks",) if any(piece.design.fitted("cloak") for piece in setup.pieces) else ()
    field = replace(setup.field, options=tuple(dict.fromkeys(setup.field.options + cloaks)), standing_orders=True)
    # Written ids would be known to whoever has read the file.
    setup = replace(setup, field=field, pieces=tuple(replace(piece, id=None) for piece in setup.pieces))
    name = read_name(header.name, "scenario")
    return Scenario(name, tidy(header.about), setup, min(header.least_sides, len(setup.sides)), file.briefings)
