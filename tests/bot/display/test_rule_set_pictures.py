"""Pictures and sheets show what the battle's rules and the design's own rows have, and nothing else."""

import pytest

from bot.display.maps import chart, roster
from bot.display.maps.canvas import Canvas
from bot.display.maps.draw import draw
from bot.display.maps.replay import shots
from bot.display.message import KeyPicture, MapPicture, ReplayPicture, RosterPicture, StatusPicture, Still
from bot.display.text.ship_sheet import own_ship_lines
from bot.display.text.words import pips
from bot.matches.fog import replay_of
from rules.basics.rule_choice import RuleChoice
from tests.rules.table import play, ship


@pytest.fixture
def words_in(monkeypatch):
    def read(picture):
        written = []
        monkeypatch.setattr(Canvas, "text", lambda _, at, text, *more, **others: written.append(text))
        draw(picture)
        return "|".join(written)

    return read


@pytest.mark.parametrize(
    ("rules", "rows", "hull", "ending"),
    [
        ("standard", 4, 16, "row 3|4+|row 4||core, a die each: 6+ at row 2, 5+ at row 3|"),
        ("standard", 3, 2, "d6 fails on|hull 2/2|row 1|6+|row 2||×2|core: too small a hull for a check|"),
        ("high-res", 3, 16, "row 5|8+|row 6||core: 12+ at row 4|"),
        ("high-res", 6, 16, "row 11|2+|row 12||core: 12+ at row 4, down to 6+ at row 10|"),
    ],
)
def test_a_status_display_has_the_ships_own_rows_and_numbers(words_in, rules, rows, hull, ending):
    written = words_in(StatusPicture("R1", play(ship("R1", rows=rows, hull=hull), rules=rules)["R1"]))
    assert ending in written and ("alternate core" in written) == (rules == "high-res")


def test_each_ship_has_a_pip_for_each_of_its_own_rows(monkeypatch):
    game = play(ship("R1", hull=12, rows=3, damage=4), ship("B1", at=(0, 9), rows=6), rules="standard", until="1.fire")
    assert (pips(game["R1"]), pips(game["B1"])) == ("▰▰▱", "▰" * 6)
    drawn, view = [], game.battle.view("red")
    monkeypatch.setattr(chart, "draw_label", lambda _, label, rows, plated: drawn.append(rows))
    monkeypatch.setattr(roster, "draw_pips", lambda *given: drawn.append(given[5]))
    for picture in (MapPicture("", view), RosterPicture("", view)):
        drawn.clear()
        draw(picture)
        assert sorted(drawn) == [3, 6]
    scenes = replay_of(game.battle, [step.resolution for step in game.steps], "red").scenes
    replay = ReplayPicture("", view.field, [Still("", *scene[1:]) for scene in scenes])
    assert all(scene.rows == {"R1": 3, "B1": 6} for scene, _, _ in shots(replay))


def test_a_replay_does_not_give_away_the_rows_of_an_unknown_ship():
    game = play(ship("R1"), ship("B1", at=(0, 90), rows=6), until="1.fire1")
    assert not any(one.rows for one in replay_of(game.battle, [step.resolution for step in game.steps], "red").scenes)


@pytest.mark.parametrize("choice", [RuleChoice.HIGH_RES_SENSORS, RuleChoice.STANDARD])
def test_the_key_the_roster_and_the_sheet_speak_only_of_the_rules_in_force(words_in, choice):
    view = play(ship("R1", "fc"), ship("B1", "fc", at=(0, 9)), rules=choice.value).battle.view("red")
    sheet = " ".join(own_ship_lines(view, view.fleet[0], {}))
    key, listing = words_in(KeyPicture(choice)), words_in(RosterPicture("", view))
    found = ["bogey" in key, "identif" in key, "identif" in listing, "identif" in sheet, "emergency" in sheet]
    assert found == [choice.sensors] * 5


def test_the_key_leaves_out_what_the_battle_cannot_have(words_in):
    key = words_in(KeyPicture(RuleChoice.STANDARD, *[False] * 5))
    assert not [word for word in ("cloak", "decoy", "dust", "asteroid", "circle") if word in key]
