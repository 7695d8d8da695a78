import json
import sys
from pathlib import Path

import msgspec

from bot.cli.files import complain, reading, say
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
from rules.battle_file_runner import BattleFileRunner
from rules.files.battle_file import read_battle
from rules.files.document import parse
from rules.files.stock import stock_design
from rules.views.view import PUBLIC


def play_files(files: list[Path], view: str, maps: Path | None, as_json: bool) -> bool:
    """Whether each could be played."""
    failed = False
    for path in files:
        try:
            with reading(path) as text:
                runner = BattleFileRunner(read_battle(parse(text), stock_design))
                lines = _play(runner, fold(view), maps and maps / path.stem)
        except (InputError, OSError) as error:
            failed = True
            complaint = complain(error)
            if as_json:
                print(json.dumps({"error": complaint}))
            continue
        if as_json:
            print(json.dumps(msgspec.to_builtins(runner.outcome(worded))))
        else:
            heading = [f"== {path.name} =="] if len(files) > 1 else []
            say(*heading, *lines)
    return not failed


def _play(runner: BattleFileRunner, viewer: str, map_stem: Path | None) -> list[str]:
    battle = runner.battle
    if viewer not in (*battle.state.sides, PUBLIC):
        raise Refused(f"--view: the sides are {listed(sorted(battle.state.sides))}")
    lines = [f"Rules: {rules_name(battle.state.field.rule_choice)}."]
    for number, step in enumerate(runner.steps()):
        moment, facts, view = step.resolution.moment, step.facts(viewer), battle.view(viewer)
        if happened := [*texts(story(view, facts)), *dice_lines(view, facts)]:
            lines += [f"{moment}:", *(f"  {plain(line)}".replace("\\", "\\\\") for line in happened)]
        if map_stem:
            from bot.display.maps.draw import draw

            map_stem.parent.mkdir(parents=True, exist_ok=True)
            picture = draw(MapPicture(f"{map_stem.name} · after {moment}", view, facts=facts))
            Path(f"{map_stem}-{viewer}-{number:03}-{moment}.png").write_bytes(picture.data)
    own = [(window, refusal) for window, side, refusal in runner.refused if side == viewer]
    lines += [f"Refused in {window}: {refusal.text} ({worded(refusal.reason)})" for window, refusal in own]
    if viewer == PUBLIC and runner.refused:
        print(f"{count(len(runner.refused), 'order')} refused; --view SIDE shows a side's.", file=sys.stderr)
    now = briefing.standing_lines(battle.view(viewer), {}, whole=True)
    return [*lines, "Now:", *(f"  {line.text}" for line in now)]
