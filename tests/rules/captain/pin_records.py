"""After a change that is meant to alter play or the captain's choices: python -m tests.rules.captain.pin_records"""

import hashlib
import json

import msgspec

from rules.battle import Battle
from rules.files.stock import stock_scenario, stock_scenarios
from rules.self_play import game_seed, play
from tests.fixtures import FIXTURES

PINS = FIXTURES / "self_play.json"


def played(name):
    """A digest of the record of one game between captains, and how many of their orders were refused."""
    battle, _ = Battle.begin(stock_scenario(name).setup, game_seed(name, 0))
    steps, refusals = zip(*play(battle, {}), strict=True)
    record = msgspec.json.encode([step.resolution for step in steps])
    return hashlib.sha256(record).hexdigest()[:12], sum(refusals)


if __name__ == "__main__":
    PINS.write_text(json.dumps({name: played(name)[0] for name in stock_scenarios()}, indent=2) + "\n")
