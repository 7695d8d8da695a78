"""Battles played straight to a page, and what is in one."""

import base64
import gzip
import json
import re
import zlib
from functools import cache

from bot.matches.keepsakes import page_of
from rules.battle import Battle
from rules.files.scenario import read_scenario
from rules.files.stock import stock_design
from rules.playback import play_back
from rules.referee.record import make_record, read_record, seal
from rules.views.view import LIFTED
from tests.bot.twins.fleets import scenario, ship
from tests.fixtures import FIXTURES

SEED = bytes(range(32))
RECORDS = sorted(FIXTURES.glob("released/*/records/*.json.gz"))
ODD_NAMES = ("</script><!--", "**<b>x</b>** `y` \\", "<img src=//x.test> $title 星")
ODD_TITLE = '</title><script>alert("$data")</script> **x**'


def setup_of(text):
    return read_scenario(text, stock_design).setup


def played(setup, orders=lambda view: "", seed=SEED):
    battle, step = Battle.begin(setup, seed)
    history = [step.resolution]
    while not battle.state.result:
        for side in battle.state.fighting:
            battle.write_unadvised(side, orders(battle.view(side)))
        history.append(battle.resolve().resolution)
    return play_back(make_record(seed, seal(setup), history))


def released(path):
    return play_back(read_record(gzip.decompress(path.read_bytes()).decode()))


@cache
def odd_page():
    """Two turns in which Red turns and fires, while Blue keeps a far ship unknown. Every name is awkward."""
    gunner, target, far = ODD_NAMES
    ships = (
        ship("red", gunner, [40, 60], 3, "fc", "3x beam-3 all", velocity=8),
        ship("blue", target, [56, 60], 9, "fc", "beam-2 all"),
        ship("blue", far, [130, 60], 9),
    )

    def orders(view):
        return "all P2" if (view.viewer, view.window) == ("red", "plot") else ""

    return page_of(played(setup_of(scenario(*ships, turns=2)), orders), ODD_TITLE, LIFTED)


def unpacked(page):
    return zlib.decompress(base64.b64decode(re.search(rb'<script id="data"[^>]*>([^<]*)', page)[1]))


def data_of(page):
    return json.loads(unpacked(page))


def viewpoints(page):
    return {one["key"]: one["beats"] for one in data_of(page)["viewpoints"]}


def words(lines):
    return "\n".join("".join(text for text, _ in line) for line in lines)
