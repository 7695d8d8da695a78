"""`halfturn referee`: the report of a battle file, or of a finished battle's record."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from bot.cli.files import complain, is_a_record, reading, say
from bot.cli.records import played_back
from bot.display.message import MapPicture
from bot.display.text import briefing
from bot.display.text.dice import dice_lines
from bot.display.text.lines import texts
from bot.display.text.markup import plain
from bot.display.text.reasons import worded
from bot.display.text.rule_sets import rules_name
from bot.display.text.story import story
from bot.runtime.refusal import Refused
from rules.basics.errors import InputError
from rules.basics.text import count, fold, listed
from rules.battle import Battle
from rules.battle_file_runner import BattleFileRunner
from rules.battle_summary import summary
from rules.files.battle_file import read_battle
from rules.files.document import parse
from rules.files.stock import stock_design
from rules.orders.sheet import Refusal
from rules.views.listing import Fact
from rules.views.view import PUBLIC, View


class _Report(NamedTuple):
    lines: list[str]
    battle: Battle
    refused: Sequence[tuple[str, str, Refusal]] = ()


def play_files(files: list[Path], view: str, maps: Path | None, as_json: bool) -> bool:
    """Whether each could be played."""
    failed = False
    for path in files:
        map_stem = maps and maps / Path(path.name.removesuffix(".gz")).stem
        try:
            with reading(path, or_a_record=True) as text:
                report = (_of_a_record if is_a_record(text) else _of_a_battle_file)(text, fold(view), map_stem)
        except (InputError, OSError) as error:
            failed = True
            complaint = complain(error)
            if as_json:
                print(json.dumps({"error": complaint}))
            continue
        if as_json:
            print(json.dumps(msgspec.to_builtins(summary(report.battle, report.refused, worded))))
        else:
            heading = [f"== {path.name} =="] if len(files) > 1 else []
            say(*heading, *report.lines)
    return not failed


def _of_a_battle_file(text: str, viewer: str, map_stem: Path | None) -> _Report:
    runner = BattleFileRunner(read_battle(parse(text), stock_design))
    battle = runner.battle
    windows = ((step.resolution.moment, battle.view(viewer), step.facts(viewer)) for step in runner.steps())
    lines = _story(battle, viewer, windows, map_stem)
    own = [(window, refusal) for window, side, refusal in runner.refused if side == viewer]
    lines += [f"Refused in {window}: {refusal.text} ({worded(refusal.reason)})" for window, refusal in own]
    if viewer == PUBLIC and runner.refused:
        print(f"{count(len(runner.refused), 'order')} refused; --view SIDE shows a side's.", file=sys.stderr)
    now = briefing.standing_lines(battle.view(viewer), {}, whole=True)
    return _Report([*lines, "Now:", *(f"  {line.text}" for line in now)], battle, runner.refused)


def _of_a_record(text: str, viewer: str, map_stem: Path | None) -> _Report:
    from bot.cli.final_report import final_report

    with played_back(text) as playback:
        windows = ((str(step.occasion), step.after, step.facts) for step in playback.seen_by(viewer))
        lines = _story(playback.at_the_end, viewer, windows, map_stem)
        return _Report([*lines, "Final report:", *map(_indented, final_report(playback))], playback.at_the_end)


def _indented(line: str) -> str:
    """It must come through `say` as it is."""
    return f"  {plain(line)}".replace("\\", "\\\\")


def _story(
    battle: Battle, viewer: str, windows: Iterator[tuple[str, View, list[Fact]]], map_stem: Path | None
) -> list[str]:
    """With a `map_stem`, it draws each window too."""
    if viewer not in (*battle.state.sides, PUBLIC):
        raise Refused(f"--view: the sides are {listed(sorted(battle.state.sides))}")
    lines = [f"Rules: {rules_name(battle.state.field.rule_choice)}."]
    for number, (moment, view, facts) in enumerate(windows):
        if happened := [*texts(story(view, facts)), *dice_lines(view, facts)]:
            lines += [f"{moment}:", *map(_indented, happened)]
        if map_stem:
            from bot.display.maps.draw import draw

            map_stem.parent.mkdir(parents=True, exist_ok=True)
            picture = draw(MapPicture(f"{map_stem.name} · after {moment}", view, facts=facts))
            Path(f"{map_stem}-{viewer}-{number:03}-{moment}.png").write_bytes(picture.data)
    return lines
