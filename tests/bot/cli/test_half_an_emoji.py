"""JSON can hold a lone surrogate, which no output can."""

import json
import tomllib

import pytest

from tests.bot.cli.test_command_line import RECORD, halfturn
from tests.fixtures import FIXTURES

HALF = "\ud83d"


def spoiled(value):
    """The value with each of its keys and strings spoiled in turn."""
    if isinstance(value, str):
        yield value + HALF
    elif isinstance(value, list):
        for place, item in enumerate(value):
            yield from ([*value[:place], bad, *value[place + 1 :]] for bad in spoiled(item))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield {other + HALF if other == key else other: its for other, its in value.items()}
            yield from (value | {key: bad} for bad in spoiled(item))


@pytest.mark.parametrize(
    ("command", "sample"),
    [("fleet check", "fleet.toml"), ("fleet check", "shipbuilder.json"), ("referee", "battle.toml")],
)
def test_it_makes_no_difference_to_a_file(command, sample, tmp_path):
    text, path = (FIXTURES / sample).read_text(encoding="utf-8"), tmp_path / "file.json"
    clean = halfturn(*command.split(), FIXTURES / sample)
    for document in spoiled(tomllib.loads(text) if sample.endswith("toml") else json.loads(text)):
        path.write_text(json.dumps(document))
        result = halfturn(*command.split(), path)
        assert (result.exit_code, result.stdout) == (0, clean.stdout), ascii(document)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda record: record.update(seed=HALF),
        lambda record: record.update({HALF: 1}),
        lambda record: record["setup"].update(note=HALF),
        lambda record: record["setup"]["pieces"][0]["design"].update(name=HALF),
        lambda record: record["resolutions"][0].update(moment=HALF),
    ],
)
def test_a_record_with_one_is_refused_in_one_line(spoil, tmp_path):
    record = json.loads(RECORD)
    spoil(record)
    (tmp_path / "record.json").write_text(json.dumps(record))
    result = halfturn("verify", tmp_path / "record.json")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "not a Halfturn record" in result.stderr
