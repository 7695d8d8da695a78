"""`halfturn fleet check`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from bot.cli.errors import one_line, refusing_bad_input
from bot.cli.files import AsJson, reading, say
from bot.display.text.markup import escape
from bot.display.text.ship_sheet import bill_lines
from bot.display.text.wear_words import wear_words
from bot.shipyard.totals import total
from rules.basics.errors import InputError
from rules.basics.text import count
from rules.designs import pricing
from rules.designs.design import Design
from rules.files.design_sources import known_designs, whole_designs
from rules.files.fleet_file import read_fleets
from rules.files.imported import Fleet, Imported
from rules.pickup import DEFAULT_SURCHARGE


def check(
    file: Path,
    as_json: AsJson = False,
    fleet: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A fleet file with designs that it names; repeatable.")
    ] = None,
) -> None:
    """Price and check designs: a fleet file, a plain list, or another tool's export."""
    with refusing_bad_input():
        known = known_designs(design for path in fleet or () for design in designs_in(path))
        with reading(file) as text:
            fleets = read_fleets(text, known)
    ships = [ship for one in fleets for ship in one.ships]
    left_out = [reason for one in fleets for reason in one.left_out]
    for remark in dict.fromkeys([*left_out, *(note for one in fleets for note in one.notes)]):
        print(f"halfturn: {one_line(InputError(f'{file}: {remark}'))}", file=sys.stderr)
    if as_json:
        print(json.dumps(list(map(_row, ships))))
    else:
        say(*(line for ship in ships for line in _lines(ship)), _sum(fleets))
    raise typer.Exit(bool(left_out) or any(ship.problems for ship in ships))


def designs_in(path: Path) -> list[Design]:
    with reading(path) as text:
        return whole_designs(text)


def _row(ship: Imported) -> dict[str, object]:
    return {
        "name": ship.design.name,
        "called": ship.called,
        "mass": ship.design.mass,
        "mass_used": pricing.mass_used(ship.design),
        "points": pricing.points(ship.design),
        "legal": not ship.problems,
        "problems": ship.problems,
        "assumed": ship.assumed,
        "notes": ship.differences,
        "damage": msgspec.to_builtins(ship.design.wear),
    }


def _lines(ship: Imported) -> list[str]:
    head, *items = bill_lines(ship.design)
    return [
        head,
        *([f"  Named {escape(ship.called)}"] if ship.called else []),
        *(f"  {item.removeprefix('-# ')}" for item in items),
        *([f"  DAMAGED: {wear_words(ship.design)}"] if ship.design.wear else []),
        *(f"  ASSUMED: {escape(one)}" for one in ship.assumed),
        *(f"  NOTE: it {escape(one)}" for one in ship.differences),
        *(f"  {'UNSUPPORTED' if one in ship.obstacles else 'ILLEGAL'}: {escape(one)}" for one in ship.problems),
    ]


def _sum(fleets: list[Fleet]) -> str:
    whole = [ship.design for fleet in fleets for ship in fleet.ships if not ship.obstacles]
    refused = sum(len(fleet.ships) + len(fleet.left_out) for fleet in fleets) - len(whole)
    surcharge = next((fleet.surcharge for fleet in fleets if fleet.surcharge is not None), DEFAULT_SURCHARGE)
    sentences = [f"{count(len(whole), 'ship')}, {total(whole, surcharge)}."] if whole else []
    return " ".join([*sentences, *([f"{count(refused, 'ship')} cannot be imported."] if refused else [])])
