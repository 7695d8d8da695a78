"""Each recipe in docs/extending.md, carried out on a copy of the source."""

import ast
import re
import shutil
import subprocess
import sys

import pytest

from tests.fixtures import ROOT

BLOCKS = re.findall(r"```python\n# (\S+)\n(.*?)```", (ROOT / "docs" / "extending.md").read_text(), re.S)
IMPORTS = """
import dataclasses
from collections.abc import Sequence
from enum import auto
from typing import Self
"""
PLAYING = """
from bot.display.text.dice import dice_lines
from bot.display.text.echo import echo_lines
from bot.display.text.lines import texts
from bot.display.text.story import story
from bot.shipyard import fittings
from rules.advice.forecast import forecast
from rules.battle import Battle
from rules.captain.commanders import captain
from rules.referee.record import Resolution
from tests.rules.table import play, ship
import msgspec

def told(game):
    view, facts = game.battle.view(), [fact for step in game.steps for fact in step.facts()]
    for step in game.steps:
        msgspec.json.decode(msgspec.json.encode(step.resolution), type=Resolution)
    return " ".join([*texts(story(view, facts)), *dice_lines(view, facts)])
"""


def definers(source):
    """The modules that define each public name, the display's first."""
    found = {}
    for path in [*(source / "bot" / "display").rglob("*.py"), *(source / "rules").rglob("*.py")]:
        module = ".".join(path.relative_to(source).with_suffix("").parts)
        for name in re.findall(r"^(?:class |def | {4}(?=Fact = ))?([A-Za-z]\w*)(?=[(:]| =)", path.read_text(), re.M):
            found.setdefault(name, []).append(module)
    return found


def carried_out(folder, *paths):
    for package in ("bot", "rules"):
        shutil.copytree(ROOT / package, folder / package)
    blocks = [(folder / path, code) for path, code in BLOCKS if path.startswith(paths)]
    for path, code in blocks:
        path.parent.mkdir(exist_ok=True)
        (path.parent / "__init__.py").touch()
        path.write_text((path.read_text() if path.exists() else "") + code)
    modules = definers(folder)
    for path, code in blocks:
        own = ".".join(path.relative_to(folder).with_suffix("").parts)
        tree = ast.parse(code)
        local = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        local |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
        wanted = {node.id for node in names if node.id in modules and own not in modules[node.id]} - local
        pick = 0 if own.startswith("bot") else -1
        imports = "".join(f"from {modules[name][pick]} import {name}\n" for name in sorted(wanted))
        path.write_text(IMPORTS + imports + path.read_text())
    return [path.relative_to(folder).as_posix() for path, _ in blocks]


def run(folder, script):
    done = subprocess.run(
        [sys.executable, "-c", f"import sys; sys.path[:0] = ['.', {str(ROOT)!r}]\n{PLAYING}{script}"],
        cwd=folder, capture_output=True, text=True, check=False,
    )  # fmt: skip
    if done.returncode:
        pytest.fail(done.stderr)


def test_a_plain_gun_is_one_file(tmp_path):
    assert carried_out(tmp_path, "rules/designs/") == ["rules/designs/guns.py"]
    run(
        tmp_path,
        """
from bot.display.text.blurbs import system_words
from bot.display.text.odds import odds_lines
ships = ship("R1", "fc", "lance F"), ship("B1", "screen", at=(0, 15), damage=22)
game = play(*ships, orders={"1.fire1": "R1 auto on"}, dice={"hit": 5, "damage": [3, 4]})
assert game["B1"].damage == 29 and "needs 4+; rolls 5, a hit" in told(game), told(game)
view = play(*ships, until="1.plot").battle.view("red")
assert "2.3 damage" in " ".join(odds_lines(view, {}, None, None))
assert "fire lance1 at B1" in captain(view)
assert "lance" in fittings.kinds_in("guns") and system_words("lance").blurb
""",
    )


def test_a_feature_is_its_folder_a_display_file_and_two_listings(tmp_path):
    carried_out(tmp_path, "rules/features/", "bot/display/features/")
    for listing, entry in (("rules", "flare"), ("bot/display", "flare.FEATURE")):
        with (tmp_path / listing / "features" / "__init__.py").open("a") as file:
            file.write(f"from . import flare\nFEATURES += ({entry},)\n")
    run(
        tmp_path,
        """
ships = ship("R1", "flare"), ship("R2", at=(50, 0)), ship("B1", at=(0, 5))
game = play(*ships, orders={"1.fire1": "R1 flare"}, dice={"flare": 4})
assert game["B1"].damage == 4 and "R1 fires a flare for 4 damage." in told(game), told(game)
battle = play(*ships, until="1.plot").battle
echo = battle.write("red", "R1 flare; R2 flare")
said = " ".join(echo_lines(battle.view("red"), echo))
assert "R1 fires a flare" in said and "R2 has no flare left" in said, said
assert [(blow.target, blow.average) for blow in forecast(battle.view("red"), echo.sheet).blows] == [("B1", 3.5)]
""",
    )


def test_a_rule_set_is_a_value(tmp_path):
    assert carried_out(tmp_path, "rules/basics/") == ["rules/basics/rule_set.py"]
    run(
        tmp_path,
        """
from rules.basics.rule_set import BRISK
from rules.designs.design import Design
from rules.pieces.battlefield import Battlefield
from rules.views.facts import Threshold
Design.rules = Battlefield.rules = BRISK
ships = ship("R1", "fc", "subpack F"), ship("B1", "fc", at=(0, 5), armour=[1])
game = play(*ships, orders={"1.fire2": "R1 fire subpack1 at B1"}, dice={"beam": 6, "threshold": 6})
assert [step.resolution.moment for step in game.steps][-3:] == ["1.plot", "1.adjust", "1.fire2"]
assert game["B1"].design.rows == (4, 4, 4, 4) and game["R1"].stores.shots == {"subpack1": 0}
assert game["B1"].damage == 5 and game.facts(Threshold)[0].fails_on == 6 and "fc1" in game["B1"].down
""",
    )
