"""The commands that read a file: `referee`, `verify` and `fleet check`."""

import gzip
import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from bot.cli.errors import one_line, refusing_bad_input
from bot.display.message import MapPicture
from bot.display.text import briefing
from bot.display.text.dice import dice_lines
from bot.display.text.lines import texts
from bot.display.text.markup import plain
from bot.display.text.ship_sheet import bill_lines
from bot.display.text.story import story
from bot.display.text.wear_words import wear_words
from bot.display.text.words import outcome
from bot.shipyard.totals import total
from rules import verify as checking
from rules.basics.errors import InputError
from rules.basics.text import count, fold, listed
from rules.battle_file_runner import BattleFileRunner
from rules.designs import pricing
from rules.files.battle_file import read_battle
from rules.files.document import MAX_BYTES, decode, parse
from rules.files.fleet_file import read_fleets
from rules.files.stock import stock_design
from rules.pickup import DEFAULT_SURCHARGE
from rules.referee.record import read_record
from rules.views.view import PUBLIC

MAX_RECORD_BYTES = 200_000_000

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@contextmanager
def reading(path: Path, limit: int = MAX_BYTES) -> Iterator[str]:
    """The file's text. Any complaint about it names the file."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            data = file.read(limit + 1)
        yield decode(data, limit)
    except (InputError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path}: {error}") from None


def say(*lines: str) -> None:
    # A Windows console may lack a name's letters.
    text = plain("\n".join(lines))
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


def referee(
    files: list[Path],
    view: Annotated[str, typer.Option(metavar="SIDE", help="Report what this side knows.")] = PUBLIC,
    maps: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw a map of each window there.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play battle files, and print the report."""
    failed = False
    for path in files:
        try:
            with reading(path) as text:
                runner = BattleFileRunner(read_battle(parse(text), stock_design))
                lines = _play(runner, fold(view), maps and maps / path.stem)
        except (InputError, OSError) as error:
            failed = True
            print(f"halfturn: {one_line(error)}", file=sys.stderr)
            if as_json:
                print(json.dumps({"error": one_line(error)}))
        else:
            if as_json:
                print(json.dumps(msgspec.to_builtins(runner.outcome())))
            else:
                if len(files) > 1:
                    say(f"== {path.name} ==")
                say(*lines)
    raise typer.Exit(2 * failed)


def _play(runner: BattleFileRunner, viewer: str, map_stem: Path | None) -> list[str]:
    battle = runner.battle
    if viewer not in (*battle.state.sides, PUBLIC):
        raise InputError(f"--view: the sides are {listed(sorted(battle.state.sides))}")
    lines = []
    for number, step in enumerate(runner.steps()):
        moment, facts, view = step.resolution.moment, step.facts(viewer), battle.view(viewer)
        if happened := [*texts(story(view, facts)), *dice_lines(view, facts)]:
            lines += [f"{moment}:", *(f"  {plain(line)}".replace("\\", "\\\\") for line in happened)]
        if map_stem:
            from bot.display.maps.draw import draw

            map_stem.parent.mkdir(parents=True, exist_ok=True)
            picture = draw(MapPicture(f"{map_stem.name} · after {moment}", view, facts=facts))
            Path(f"{map_stem}-{viewer}-{number:03}-{moment}.png").write_bytes(picture.data)
    lines += [f"Refused in {when}: {one.text} ({one.reason})" for when, side, one in runner.refused if side == viewer]
    if viewer == PUBLIC and runner.refused:
        print(f"{count(len(runner.refused), 'order')} refused; --view SIDE shows a side's.", file=sys.stderr)
    return [
        *lines,
        "Now:",
        *(f"  {line.text}" for line in briefing.standing_lines(battle.view(viewer), {}, whole=True)),
    ]


def verify(record: Path) -> None:
    """Check a finished battle's record: its seed, every die and the outcome."""
    with refusing_bad_input(), reading(record, MAX_RECORD_BYTES) as text:
        read = read_record(text)
        verdict = checking.verify(read)
    say(f"Commitment: {read.commitment[:64]}", "Compare it with the one that was posted when the battle began.")
    if verdict.faults or not verdict.result:
        say("NOT VERIFIED:", *(f"  {fault}" for fault in verdict.faults[:20]))
        raise typer.Exit(1)
    if verdict.skipped:
        say(
            f"Skipped: {len(verdict.skipped)} resolutions, from {verdict.skipped[0]} on.",
            "They were played under older rules, so only their dice are checked.",
        )
    status = "Partly verified" if verdict.skipped else "Verified"
    checked = f"{count(verdict.dice, 'die', 'dice')} and {count(verdict.replayed, 'resolution')}"
    say(f"{status}: {checked}. {outcome(verdict.result)}.")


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
