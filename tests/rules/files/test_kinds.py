import json
import tomllib
from importlib.resources import files

import pytest

from rules.files.fleet_file import read_fleets
from rules.files.recognition import battle_text
from tests.fixtures import FIXTURES
from tests.reasons import refused

BATTLE = (FIXTURES / "battle.toml").read_text(encoding="utf-8")
RECORD = '{"format": 2, "commitment": "ab", "seed": "cd", "setup": {"sides": []}, "resolutions": []}'


def stock(folder):
    return [path.read_text(encoding="utf-8") for path in files("rules").joinpath("data", folder).iterdir()]


def as_sent(text):
    """Clean, in a code block, from a phone, with a slip, and cut short."""
    yield from (text, f"```toml\n{text}\n```", f"Try this one:\n```\n{text}\n```", text.replace('"', "”"))
    yield from (f"{text}\noops", text[:-15])


@pytest.mark.parametrize(
    ("texts", "kind"), [(stock("scenarios"), "scenario"), ([BATTLE], "battle file"), (stock("fleets"), None)]
)
def test_a_file_is_known_however_it_was_sent(texts, kind):
    texts = [*texts, *(json.dumps(tomllib.loads(text), indent=1) for text in texts)]
    assert {battle_text(sent) for text in texts for sent in as_sent(text)} == {kind}


def test_a_record_is_known_from_its_start():
    assert {battle_text(sent) for sent in as_sent(RECORD)} == {"record"}


@pytest.mark.parametrize("text", ["lantern P1", "say my side = 'best', table = [1]", "[orders]\nR1: P2", "[1, 2]", ""])
def test_orders_are_none_of_them(text):
    assert battle_text(text) is None


def test_a_scenario_given_as_a_fleet_is_called_one():
    with refused(r"that is a scenario, not a fleet.*/battle new"):
        read_fleets(stock("scenarios")[0])
