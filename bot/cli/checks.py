"""`halfturn fleet check` and `halfturn scenario check`."""

import json
from collections import Counter
from pathlib import Path

import msgspec

from bot.cli.files import complain, reading, say
from bot.display.message import TablePicture
from bot.display.text.markup import escape
from bot.display.text.reasons import worded
from bot.display.text.scores import objective_words
from bot.display.text.ship_sheet import bill_lines, counted_wear
from bot.display.text.words import place, side_name
from bot.matches.deadlines import deadline_in
from bot.shipyard.appraisal import total
from rules.basics.errors import InputError
from rules.basics.geometry import Point
from rules.basics.reasons import Reason
from rules.basics.rule_choice import RuleChoice
from rules.basics.text import count, listed
from rules.designs import pricing
from rules.designs.design import Design
from rules.drafting import open_navies, terms_by_side
from rules.files.fleet_file import read_fleets
from rules.files.imported import Fleet, Imported
from rules.files.reasons import FaultAt, Unplaced
from rules.files.scenario import Scenario, doubts, read_scenario
from rules.files.stock import designs_before_stock, known_designs, whole_designs
from rules.limits.model import Limits
from rules.limits.typed import read_limits
from rules.mechanics.sensors import size_class
from rules.pickup import DEFAULT_SURCHARGE, FleetTerms, cost, fleet_faults
from rules.pieces.setup import Piece, SideSetup
from rules.views.facts import MapMark, MarkKind


def check_fleets(file: Path, others: list[Path], as_json: bool, typed_limits: str | None, points: int | None) -> bool:
    """Whether every ship is read and legal, and every fleet is within any limits or points."""
    limits = read_limits(typed_limits or "")
    known = known_designs(_designs_in(others))
    with reading(file) as text:
        fleets = read_fleets(text, known)
    ships = [ship for one in fleets for ship in one.ships]
    left_out = [reason for one in fleets for reason in one.left_out]
    for remark in dict.fromkeys([*left_out, *(note for one in fleets for note in one.notes)]):
        complain(InputError(FaultAt.AT(place=file, cause=remark)))
    if as_json:
        print(json.dumps(list(map(_ship_row, ships))))
    else:
        say(*(line for ship in ships for line in _ship_lines(ship)), _total_line(fleets))
    breaches = [fault for one in fleets for fault in _breaches(one, limits, points)] if limits or points else []
    for fault in breaches:
        if as_json:
            complain(InputError(fault))
        else:
            say(f"NOT ALLOWED: {escape(worded(fault))}")
    return not left_out and not breaches and not any(ship.problems for ship in ships)


def _breaches(fleet: Fleet, limits: Limits, points: int | None) -> list[Reason]:
    """Of its sound ships. The faults of the others are listed with them."""
    ships = [ship.design for ship in fleet.ships if not ship.problems]
    surcharge = DEFAULT_SURCHARGE if fleet.surcharge is None else fleet.surcharge
    terms = FleetTerms(points or cost(ships, surcharge), surcharge, cloaks=True, limits=limits)
    return [FaultAt.AT(place=fleet.name or "the fleet", cause=fault) for fault in fleet_faults(ships, terms) if ships]


def _designs_in(paths: list[Path]) -> list[Design]:
    designs = []
    for path in paths:
        with reading(path) as text:
            designs += whole_designs(text)
    return designs


def _ship_row(ship: Imported) -> dict[str, object]:
    return {
        "name": ship.design.name,
        "called": ship.called,
        "mass": ship.design.mass,
        "mass_used": pricing.mass_used(ship.design),
        "points": pricing.points(ship.design),
        "legal": not ship.problems,
        "problems": list(map(worded, ship.problems)),
        "later": ship.design.later,
        "assumed": list(map(worded, ship.assumed)),
        "notes": list(map(worded, ship.differences)),
        "damage": msgspec.to_builtins(ship.design.wear),
    }


def _ship_lines(ship: Imported) -> list[str]:
    head, *items = bill_lines(ship.design)
    return [
        head,
        *([f"  Named {escape(ship.called)}"] if ship.called else []),
        *(f"  {item.removeprefix('-# ')}" for item in items),
        *([f"  DAMAGED: {counted_wear(ship.design)}"] if ship.design.wear else []),
        *(f"  ASSUMED: {escape(worded(one))}" for one in ship.assumed),
        *(f"  NOTE: it {escape(worded(one))}" for one in ship.differences),
        *(f"  {'UNSUPPORTED' if one in ship.obstacles else 'ILLEGAL'}: {escape(worded(one))}" for one in ship.problems),
    ]


def _total_line(fleets: list[Fleet]) -> str:
    whole = [ship.design for fleet in fleets for ship in fleet.ships if not ship.obstacles]
    refused = sum(len(fleet.ships) + len(fleet.left_out) for fleet in fleets) - len(whole)
    surcharge = next((fleet.surcharge for fleet in fleets if fleet.surcharge is not None), DEFAULT_SURCHARGE)
    sentences = [f"{count(len(whole), 'ship')}, {total(whole, surcharge)}."] if whole else []
    return " ".join([*sentences, *([f"{count(refused, 'ship')} cannot be imported."] if refused else [])])


def check_scenario(file: Path, fleets: list[Path], picture: Path) -> None:
    from bot.display.maps.draw import draw

    find = designs_before_stock(_designs_in(fleets), Unplaced.NOT_IN_FLEET_FILES)
    with reading(file) as text:
        scenario = read_scenario(text, find)
        deadline_in(scenario.terms)
        for terms in terms_by_side(scenario.setup, scenario.terms).values():
            open_navies(terms)
    setup, field = scenario.setup, scenario.setup.field
    width, height = field.table or (0, 0)
    length = count(field.turns, "turn") if field.turns else "no turn limit"
    head = f"{escape(scenario.name)}: {width:g} x {height:g} mu, {', '.join([length, *map(escape, field.options)])}"
    sides = [line for side in setup.sides for line in _side_lines(scenario, side)]
    suited = [choice.value for choice in scenario.suited]
    needs = [f"It needs sensors, so its rules are {listed(suited, 'or')}."] if len(suited) < len(RuleChoice) else []
    say(head, *sides, *needs, *(f"WARNING: {escape(worded(doubt))}" for doubt in doubts(setup)))
    marks = tuple(_mark(number, piece, piece.at) for number, piece in enumerate(setup.pieces, 1) if piece.at)
    picture.write_bytes(draw(TablePicture(scenario.name, field, setup.sides, setup.objectives, marks)).data)
    say(f"It can be played. Its table is drawn in {escape(str(picture))}")


def _mark(number: int, piece: Piece, at: Point) -> MapMark:
    name = f"turn {piece.arrival.turn}" if piece.arrival else f"{piece.side[0].upper()}{number}"
    kind: MarkKind = "decoy" if piece.decoy else "ship"
    return MapMark(name, piece.side, kind, at, piece.heading, size_class(piece.design.mass), piece.design.name)


def _piece_words(piece: Piece) -> str:
    name = f"decoy of signature {piece.design.mass}" if piece.decoy else escape(piece.design.name)
    due = [f"due in turn {piece.arrival.turn}"] if piece.arrival else []
    notes = [*map(escape, piece.roles), *(["scales"] if piece.scales else []), *due]
    return f"{name} ({', '.join(notes)})" if notes else name


def _side_lines(scenario: Scenario, side: SideSetup) -> list[str]:
    pieces = [piece for piece in scenario.setup.pieces if piece.side == side.name]
    worth = sum(pricing.points(piece.design) for piece in pieces if not piece.decoy)
    zone = f", deploying from {place(side.zone[:2])} to {place(side.zone[2:])}" if side.zone else ""
    roster = Counter(map(_piece_words, pieces))
    means = [f"{worth} points"] * bool(worth) + [f"a budget of {side.budget} points"] * bool(side.budget)
    lines = [f"{side_name(side.name)}: {' and '.join(means)}{zone}"]
    if roster:
        lines.append(
            "  Ships: " + ", ".join(name if many == 1 else f"{many} x {name}" for name, many in roster.items())
        )
    ours = [objective for objective in scenario.setup.objectives if objective.side == side.name]
    lines += [f"  Objective: {objective_words(objective, in_full=True)}" for objective in ours]
    if text := scenario.briefings.get(side.name):
        lines.append(f"  Briefing: {escape(text)}")
    return lines
