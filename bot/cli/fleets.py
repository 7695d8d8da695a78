"""`halfturn fleet check`."""

import json
import sys
from pathlib import Path

import msgspec
import typer

from bot.cli.errors import refusing_bad_input
from bot.cli.files import AsJson, reading, say
from bot.display.text.ship_sheet import bill_lines
from bot.display.text.wear_words import wear_words
from bot.shipyard.totals import total
from rules.basics.text import count
from rules.designs import pricing
from rules.files.fleet_file import read_fleets
from rules.pickup import DEFAULT_SURCHARGE


def check(file: Path, as_json: AsJson = False) -> None:
    """Price and check designs: a fleet file, a plain list, or another tool's export."""
    with refusing_bad_input(), reading(file) as text:
        fleets = read_fleets(text)
    ships = [ship for fleet in fleets for ship in fleet.ships]
    left_out = [reason for fleet in fleets for reason in fleet.left_out]
    for reason in left_out:
        print(f"halfturn: {file}: {reason}", file=sys.stderr)
    if as_json:
        rows = [
            {
                "name": ship.design.name,
                "mass": ship.design.mass,
                "mass_used": pricing.mass_used(ship.design),
                "points": pricing.points(ship.design),
                "legal": not ship.problems,
                "problems": ship.problems,
                "assumed": ship.assumed,
                "damage": msgspec.to_builtins(ship.design.wear),
            }
            for ship in ships
        ]
        print(json.dumps(rows))
    else:
        for ship in ships:
            head, *items = bill_lines(ship.design)
            say(
                head,
                *(f"  {item.removeprefix('-# ')}" for item in items),
                *([f"  DAMAGED: {wear_words(ship.design)}"] if ship.design.wear else []),
                *(f"  ASSUMED: {one}" for one in ship.assumed),
                *(f"  {'UNSUPPORTED' if one in ship.obstacles else 'ILLEGAL'}: {one}" for one in ship.problems),
            )
        say(f"{count(len(ships), 'ship')}, {total([ship.design for ship in ships], DEFAULT_SURCHARGE)}.")
    raise typer.Exit(bool(left_out) or any(ship.problems for ship in ships))
