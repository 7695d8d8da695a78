"""`halfturn fleet check`."""

import json
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from bot.cli.files import AsJson, reading, say
from bot.cli.group import complain
from bot.display.text.markup import escape
from bot.display.text.reasons import worded
from bot.display.text.ship_sheet import bill_lines, wear_words
from bot.shipyard.appraisal import total
from rules.basics.errors import InputError
from rules.basics.text import count
from rules.designs import pricing
from rules.designs.design import Design
from rules.files.fleet_file import read_fleets
from rules.files.imported import Fleet, Imported
from rules.files.reasons import FaultAt
from rules.files.stock import known_designs, whole_designs
from rules.pickup import DEFAULT_SURCHARGE

FleetFiles = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="A fleet file with designs that it names; repeatable.")
]


def check(file: Path, as_json: AsJson = False, fleet: FleetFiles = None) -> None:
    """Price and check designs: a fleet file, a plain list, or another tool's export."""
    known = known_designs(designs_in(fleet))
    with reading(file) as text:
        fleets = read_fleets(text, known)
    ships = [ship for one in fleets for ship in one.ships]
    left_out = [reason for one in fleets for reason in one.left_out]
    for remark in dict.fromkeys([*left_out, *(note for one in fleets for note in one.notes)]):
        complain(InputError(FaultAt.AT(place=file, cause=remark)))
    if as_json:
        print(json.dumps(list(map(_row, ships))))
    else:
        say(*(line for ship in ships for line in _lines(ship)), _sum(fleets))
    raise typer.Exit(bool(left_out) or any(ship.problems for ship in ships))


def designs_in(paths: list[Path] | None) -> list[Design]:
    designs = []
    for path in paths or ():
        with reading(path) as text:
            designs += whole_designs(text)
    return designs


def _row(ship: Imported) -> dict[str, object]:
    return {
        "name": ship.design.name,
        "called": ship.called,
        "mass": ship.design.mass,
        "mass_used": pricing.mass_used(ship.design),
        "points": pricing.points(ship.design),
        "legal": not ship.problems,
        "problems": list(map(worded, ship.problems)),
        "assumed": list(map(worded, ship.assumed)),
        "notes": list(map(worded, ship.differences)),
        "damage": msgspec.to_builtins(ship.design.wear),
    }


def _lines(ship: Imported) -> list[str]:
    head, *items = bill_lines(ship.design)
    return [
        head,
        *([f"  Named {escape(ship.called)}"] if ship.called else []),
        *(f"  {item.removeprefix('-# ')}" for item in items),
        *([f"  DAMAGED: {wear_words(ship.design)}"] if ship.design.wear else []),
        *(f"  ASSUMED: {escape(worded(one))}" for one in ship.assumed),
        *(f"  NOTE: it {escape(worded(one))}" for one in ship.differences),
        *(f"  {'UNSUPPORTED' if one in ship.obstacles else 'ILLEGAL'}: {escape(worded(one))}" for one in ship.problems),
    ]


def _sum(fleets: list[Fleet]) -> str:
    whole = [ship.design for fleet in fleets for ship in fleet.ships if not ship.obstacles]
    refused = sum(len(fleet.ships) + len(fleet.left_out) for fleet in fleets) - len(whole)
    surcharge = next((fleet.surcharge for fleet in fleets if fleet.surcharge is not None), DEFAULT_SURCHARGE)
    sentences = [f"{count(len(whole), 'ship')}, {total(whole, surcharge)}."] if whole else []
    return " ".join([*sentences, *([f"{count(refused, 'ship')} cannot be imported."] if refused else [])])
