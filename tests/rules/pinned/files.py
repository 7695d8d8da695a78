"""Sound files, each spoilt in one place at a time."""

import json

import msgspec

from bot.display.text.reasons import worded
from rules.files.battle_file import read_battle
from rules.files.scenario import doubts, read_scenario
from rules.files.stock import stock_design
from tests.examples import outcome
from tests.rules.files.summary import summary
from tests.rules.files.test_outside_fields import BUILT, IN_A_FLEET, MANAGED


def _battle(text):
    file = read_battle(json.loads(text), stock_design)
    return msgspec.json.encode([file.setup, file.seed, file.dice, str(file.until), file.briefings]).decode()


def _scenario(text):
    scenario = read_scenario(text, stock_design)
    return msgspec.json.encode(scenario).decode(), [worded(doubt) for doubt in doubts(scenario.setup)]


_KITE = {"name": "Kite", "mass": 50, "hull": 10, "thrust": 2, "armour": [2], "systems": ["fc", "bay standard", "ftl"]}
_PLACED = {"side": "red", "at": [5, 5], "heading": 3, "velocity": 2}
_SCENARIO = {
    **{"name": "Raid", "about": "Run.", "table": [60, 40], "turns": 6, "start_velocity": 4, "least_sides": 2},
    "sides": {"red": {"zone": [0, 0, 10, 40], "briefing": "Go."}, "blue": {"zone": [10, 0, 60, 40]}},
    "ship": [{"design": "Wren", **_PLACED, "arrives": 2, "by": "ftl"}, {"design": "Wren", "side": "blue"}],
    "asteroid": [{"at": [30, 20], "radius": 2}],
    "objective": [
        {"side": "red", "kind": "exit", "points": 50, "ships": ["Wren"], "edge": "east", "secret": True},
        {"side": "blue", "kind": "hold", "points": 5, "at": [20, 20], "radius": 6},
    ],
}
_BATTLE = {
    "ship": [{"id": "R1", **_KITE, **_PLACED, "damage": 1, "down": ["fc1"]}, {"design": "Wren", "side": "blue"}],
    "decoy": [{"side": "blue", "signature": 30}],
    **{"seed": 7, "dice": {"beam": [6, 1]}, "initiative": ["red", "blue"], "options": ["vector"], "until": "1.plot"},
}
DOCUMENTS = {
    "fleet": (summary, {"name": "Watch", "ship": [_KITE | {"called": "Pip", "count": 2, "points": 100, "damage": 3}]}),
    "battle": (_battle, _BATTLE),
    "scenario": (_scenario, _SCENARIO),
    "shipbuilder": (summary, BUILT),
    "manager": (summary, MANAGED),
    "campaign": (summary, {"kind": "FTFleet", "fleet": {"ships": [IN_A_FLEET]}, "designs": [MANAGED]}),
}


def _others(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value - 1, value + 1, 1_000_000]
    return ["odd"] if isinstance(value, str) else [3]


def _variants(value, path=""):
    """With one part left out, or changed."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield f"{path}/{key} left out", {name: kept for name, kept in value.items() if name != key}
            if key != "designs":
                yield from ((where, value | {key: new}) for where, new in _variants(part, f"{path}/{key}"))
    elif isinstance(value, list):
        for place, part in enumerate(value):
            for where, new in _variants(part, f"{path}/{place}"):
                yield where, [*value[:place], new, *value[place + 1 :]]
    yield from ((f"{path} = {other}", other) for other in _others(value) if path)


def spoilt(name):
    read, document = DOCUMENTS[name]
    for change, variant in [("sound", document), *_variants(document)]:
        yield f"{change} → {outcome(read, json.dumps(variant))}"


TEXTS = {
    "ship": """Kite class light cruiser
        Mass: 60
        Hull: 18 ( 5/5/4/4 )
        Armour: 3
        Thrust 4 , FTL
        Crew factor 3
        2 x class 2 beams ( FP F FS )
        1 pulse torpedo fore
        Salvo missile launcher with magazine of 3 salvos
        Level 1 screens , 2 fire controls , 3 PDS
        1 fighter bay with heavy fighters
        Points: 200""",
    "list": """Home fleet :
        2 x Wren
        Lantern "Bright"
        1. Lancer x2
        Total: 500 points""",
}


def retyped(name):
    """With each word left out in turn."""
    lines = [line.split() for line in TEXTS[name].splitlines()]
    for row, words in enumerate(lines):
        for place, word in enumerate(words):
            spoilt_lines = [*lines[:row], words[:place] + words[place + 1 :], *lines[row + 1 :]]
            yield f"{row} without {word} → {outcome(summary, '¶'.join(map(' '.join, spoilt_lines)))}"
