"""`halfturn scenario check`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import reading, say
from bot.cli.fleets import FleetFiles, designs_in
from bot.display.message import TablePicture
from bot.display.text.markup import escape
from bot.display.text.objectives import objective_words
from bot.display.text.reasons import worded
from bot.display.text.words import place, side_name
from rules.basics.text import count
from rules.designs.pricing import points
from rules.files.reasons import Unplaced
from rules.files.scenario import Scenario, doubts, read_scenario
from rules.files.stock import designs_before_stock
from rules.mechanics.sensors import size_class
from rules.pieces.setup import Piece, SideSetup
from rules.views.facts import MapMark


def check(
    file: Path,
    fleet: FleetFiles = None,
    picture: Annotated[
        Path | None, typer.Option("--map", metavar="PNG", help="Where to draw; NAME-table.png beside it by default.")
    ] = None,
) -> None:
    """Check a scenario file, sum it up and draw its table, secrets and all."""
    from bot.display.maps.draw import draw

    find = designs_before_stock(designs_in(fleet), Unplaced.NOT_IN_FLEET_FILES)
    with reading(file) as text:
        scenario = read_scenario(text, find)
    say(*_summary(scenario), *(f"WARNING: {escape(worded(doubt))}" for doubt in doubts(scenario.setup)))
    picture = picture or file.with_name(f"{file.stem}-table.png")
    picture.write_bytes(draw(_table(scenario)).data)
    say(f"It can be played. Its table is drawn in {escape(str(picture))}")


def _table(scenario: Scenario) -> TablePicture:
    setup = scenario.setup
    marks = tuple(
        MapMark(
            f"turn {piece.arrival.turn}" if piece.arrival else f"{piece.side[0].upper()}{number}",
            piece.side,
            "decoy" if piece.decoy else "ship",
            piece.at,
            piece.heading,
            size_class(piece.design.mass),
            piece.design.name,
        )
        for number, piece in enumerate(setup.pieces, 1)
        if piece.at
    )
    return TablePicture(scenario.name, setup.field, setup.sides, setup.objectives, marks)


def _summary(scenario: Scenario) -> list[str]:
    field = scenario.setup.field
    width, height = field.table or (0, 0)
    length = count(field.turns, "turn") if field.turns else "no turn limit"
    head = f"{escape(scenario.name)}: {width:g} x {height:g} mu, {', '.join([length, *map(escape, field.options)])}"
    return [head, *(line for side in scenario.setup.sides for line in _side_lines(scenario, side))]


def _piece_words(piece: Piece) -> str:
    name = f"decoy of signature {piece.design.mass}" if piece.decoy else escape(piece.design.name)
    return name + (f" (due in turn {piece.arrival.turn})" if piece.arrival else "")


def _side_lines(scenario: Scenario, side: SideSetup) -> list[str]:
    pieces = [piece for piece in scenario.setup.pieces if piece.side == side.name]
    worth = sum(points(piece.design) for piece in pieces if not piece.decoy)
    zone = f", deploying from {place(side.zone[:2])} to {place(side.zone[2:])}" if side.zone else ""
    roster = Counter(map(_piece_words, pieces))
    lines = [
        f"{side_name(side.name)}: {worth} points{zone}",
        "  Ships: " + ", ".join(name if number == 1 else f"{number} x {name}" for name, number in roster.items()),
    ]
    ours = [objective for objective in scenario.setup.objectives if objective.side == side.name]
    lines += [f"  Objective: {objective_words(objective, in_full=True)}" for objective in ours]
    if text := scenario.briefings.get(side.name):
        lines.append(f"  Briefing: {escape(text)}")
    return lines
