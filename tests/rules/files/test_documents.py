import json
import re

import pytest

from bot.display.text.reasons import worded
from rules.basics.errors import InputError
from rules.basics.text import fold, tidy
from rules.files.document import parse
from rules.files.fleet_file import read_fleets
from rules.files.scenario import read_scenario
from rules.files.stock import stock_design
from tests.fixtures import FIXTURES
from tests.reasons import refused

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
    with refused("nested more than 12"):
        parse(line.replace("KEY", ".".join([part] * 13)))


def test_too_many_keys_are_refused_before_they_are_parsed(no_parser):
    with refused("100,000 keys and values"):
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
        (FLEET.replace("[[ship]]", "[[shp]]", 1), 'a ship under "shp" would be left out'),
        ('// mine\n{"mass": 1}', "JSON: it cannot hold a comment"),
        ('{"mass": 1,\n}', "remove the comma before the } .line 2"),
    ],
    ids=["number", "heading", "comment", "comma"],
)
def test_a_refusal_names_the_cause(text, complaint):
    with refused(complaint):
        read_fleets(text)


def test_spinal_weapons_and_reflex_fields_are_imported():
    change = {"weapons": [{"name": "spinalNova"}, {"name": "spinalWave"}], "systems": [{"name": "reflex"}]}
    (ship,) = read_fleets(json.dumps(BUILDER | change | {"fighters": []}))[0].ships
    assert not ship.obstacles and {"nova1", "wave1", "reflex1"} <= ship.design.by_id.keys()


@pytest.mark.parametrize("quotes", ["“”", "„“", "””", "‘’", '"”', '“"'])
@pytest.mark.parametrize("text", [FLEET, json.dumps(BUILDER), (FIXTURES / "battle.toml").read_text(encoding="utf-8")])
def test_a_phones_quotes_are_as_good_as_straight_ones(text, quotes):
    curly = re.sub(r'(?<!")"([^"\n]+)"(?!")', rf"{quotes[0]}\1{quotes[1]}", text)
    assert curly != text and parse(curly) == parse(text)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"Ark: “Hope”, late"', "Ark: “Hope”, late"),
        ('"= “x”"', "= “x”"),
        ("'Ann’s ‘Pride’, II'", "Ann’s ‘Pride’, II"),
        ("“Sa’Vasku”", "Sa’Vasku"),
        ("‘Sa’Vasku’", "Sa’Vasku"),
        ("“The “Old”, “New” Lady”", "The “Old”, “New” Lady"),
        ('“A 12" gun”  # “remark', 'A 12" gun'),
        ("“““\nR1 P2\n“Old Lady” +1\n”””", "R1 P2\n“Old Lady” +1"),
        ('"""Say “go”"""', "Say “go”"),
    ],
)
def test_quotes_inside_a_text_stay_as_written(written, meant):
    assert parse(f'a = [“ftl”, "pds”]\nname = {written}\nb = “x”') == {"a": ["ftl", "pds"], "name": meant, "b": "x"}


def test_a_scenario_from_a_phone():
    text = 'name = "Ann’s war"\ntable = [72, 48]\n'
    text += 'ship = [{side = "red", design = "Wren"}, {side = "blue", design = "Kiln"}]'
    assert read_scenario(re.sub('"(.*?)"', r"“\1”", text), stock_design) == read_scenario(text, stock_design)


@pytest.mark.parametrize("filler", ["“", '"”', "‘a", '\\"""”””\n', "“““ ", "'’,"])
def test_a_file_of_quotes_is_soon_answered(filler):
    with pytest.raises(InputError):
        parse("a = " + filler * (200_000 // len(filler)) + " =")


DUEL = {"table": [72, 48], "ship": [{"side": "red", "design": "Wren"}, {"side": "blue", "design": "Kiln"}]}


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        (
            {"ship": [{"side": "red", "name": "Odd", "mass": 30, "hull": 9, "thrust": 0, "points": 500}]},
            'ship "Odd" costs 48 points here, not the 500 stated',
        ),
        ({"name": " "}, "the scenario needs a name, and this one is blank"),
        ({"ship": [{"side": "red", "design": 5}]}, "ship 1: design must be text, not a whole number"),
        ({"turns": 0}, "turns must be at least 1"),
        ({"turns": "ten"}, "turns must be a whole number, not text"),
        ({"trns": 3}, 'the field "trns" is not understood; did you mean turns?'),
        ({"table": [72]}, "table must have exactly 2 items"),
        ({"table": [72, 0]}, "item 2 of table must be more than 0"),
        ({"cloud": [{"at": [1, 1]}]}, "radius is missing in item 1 of cloud"),
        ({"about": "x" * 401}, "about must have at most 400 characters"),
        ({"decoy": [{"side": "red"}]}, "decoy 1 needs a signature, as in signature = 40"),
        ({"ship": [{"design": "Wren"}]}, "ship 1: side is missing"),
        ({"ship": [{"side": "red", "design": "Wren", "by": "sail"}]}, "ship 1: by has a value that cannot be used"),
        (
            {"ship": [{"side": "red", "design": "Wren", "name": ""}]},
            "ship 1: the ship needs a name, and this one is blank",
        ),
        (
            {"ship": [{"side": "red", "design": "Wren", "hull": 3}]},
            "ship 1 names a design, so it can have no hull of its own",
        ),
        (
            {"ship": [{"side": "red", "name": "Odd", "mass": 30, "hull": 9, "thrust": 2, "rows": 7}]},
            'ship "Odd" has 7 hull rows, and a design here has 3, 4, 5 or 6',
        ),
    ],
)
def test_a_fault_is_told_as_a_sentence(change, sentence):
    with pytest.raises(InputError) as refusal:
        read_scenario(json.dumps(DUEL | change), stock_design)
    assert worded(refusal.value.reason) == sentence


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('name = "Tern', "line 2 has a quote that is never closed"),
        ("name = 'Tern", "the last line is reached with a quote still open"),
        ("name = Tern", "line 2 has a value that cannot be read"),
        ("mass = 2", "line 2 gives a field for the second time"),
        ('systems = ["fc" "pds"]', "line 2 is in a list that lacks a comma"),
        ("thrust 4", "line 2 is not a field and its value"),
        ("thrust = 4A", "line 2 goes on after its value"),
    ],
)
def test_a_slip_in_toml_is_told_by_its_line(line, fault):
    with refused(f"not valid TOML: {fault}"):
        parse(f"mass = 1\n{line}\nhull = 1")
