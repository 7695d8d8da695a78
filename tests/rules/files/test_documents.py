import json

import pytest

from rules.basics.errors import InputError
from rules.basics.text import fold, tidy
from rules.files.document import parse
from rules.files.fleet_file import read_fleets
from tests.fixtures import FIXTURES

FLEET = (FIXTURES / "fleet.toml").read_text(encoding="utf-8")
BUILDER = json.loads((FIXTURES / "shipbuilder.json").read_text())


@pytest.fixture
def no_parser(monkeypatch):
    monkeypatch.setattr("tomllib.loads", lambda _: pytest.fail("it reached the parser"))


@pytest.mark.parametrize("part", ["a", '"a"', "'a'", ' "\\"#" ', "1", '""'])
@pytest.mark.parametrize(
    "line",
    ["KEY = 1", "[KEY]", "[[KEY]]", "x = {KEY = 1}", 'x = [\'\'\'"\'\'\'\', """#"""", {KEY = 1}]', "# '''\nKEY = 1"],
)
def test_a_long_key_is_refused_before_it_is_parsed(line, part, no_parser):
    with pytest.raises(InputError, match="nested more than 12"):
        parse(line.replace("KEY", ".".join([part] * 13)))


def test_too_many_keys_are_refused_before_they_are_parsed(no_parser):
    with pytest.raises(InputError, match="100,000 keys and values"):
        parse("".join(f"[k{n}.a.a.a.a.a.a.a.a.a]\n" for n in range(11_000)))


def test_dots_in_text_comments_and_numbers_are_not_keys():
    dots = "a." * 20
    text = f'# {dots}\na = \'{dots}\'\nb = """\n"{dots}"""\nc.d = [{"1.5, " * 20}]'
    assert parse(text) == {"a": dots, "b": f'"{dots}', "c": {"d": [1.5] * 20}}


def test_a_megabyte_of_accents_is_read():
    name = "a" + "\u0301\u0323" * 250_000
    assert (fold(name), tidy(name)[0]) == ("a", "ạ")


@pytest.mark.parametrize(
    "text", [f"```json{json.dumps(BUILDER)}```", f"```JSON\n{json.dumps(BUILDER)}\n```", f"```{FLEET}```"]
)
def test_code_marks_take_nothing_with_them(text):
    assert read_fleets(text) in (read_fleets(FLEET), read_fleets(json.dumps(BUILDER)))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (FLEET.replace('"Doorward"', "0x" + "f" * 5000), "more than 100 digits"),
        (FLEET.replace("[[ship]]", "[[shp]]", 1), "shp: a ship there would be left out"),
        ('// mine\n{"mass": 1}', "JSON: it cannot hold a comment"),
        ('{"mass": 1,\n}', "remove the comma before the } .line 2"),
    ],
    ids=["number", "heading", "comment", "comma"],
)
def test_a_refusal_names_the_cause(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_fleets(text)


def test_spinal_weapons_and_reflex_fields_are_imported():
    change = {"weapons": [{"name": "spinalNova"}, {"name": "spinalWave"}], "systems": [{"name": "reflex"}]}
    (ship,) = read_fleets(json.dumps(BUILDER | change | {"fighters": []}))[0].ships
    assert not ship.obstacles and {"nova1", "wave1", "reflex1"} <= ship.design.by_id.keys()
