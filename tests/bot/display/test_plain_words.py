"""What a newcomer is shown is true of the battle's own rules, and gives its reasons."""

import pytest

from bot.display.maps.scene import scene_of
from bot.display.message import MapPicture
from bot.display.text.dice import dice_lines
from bot.display.text.echo import notice_lines
from bot.display.text.manual import topics
from bot.display.text.odds import odds_lines
from bot.display.text.story import story
from rules.basics.rule_choice import RuleChoice
from rules.views.facts import Attack
from tests.bot.display.test_echoes import begun, told
from tests.rules.table import play, ship

PIKE = ship("R1", "fc", "graser-2 F", "torpedo long F", velocity=8)
FOE = ship("B1", at=(0, 22))


@pytest.mark.parametrize(
    ("rules", "options", "plot", "y"),
    [("standard", [], "+2", 10), ("high-res", [], "+2", 5), ("standard", ["vector"], "MD2", 10)],
)
def test_the_fan_is_where_the_ship_fires_and_has_its_own_bands(rules, options, plot, y):
    battle = begun(PIKE, FOE, rules=rules, options=options)
    echo = battle.write("red", f"R1 {plot}")
    (fan,) = scene_of(MapPicture("", battle.view("red"), echo.sheet)).fans
    assert fan.pose.at == pytest.approx((0, y))
    assert fan.rings == ((9, 18, 27, 36, 45), (), (), (), (), ())


def test_a_gun_that_is_left_with_no_fire_control_is_named():
    reason = "R1 has no fire control left for the {}: torpedoes need one of their own."
    battle = begun(PIKE, FOE, rules="standard")
    assert reason.format("long-range torpedo") in told(battle, "")[1]
    echo, ahead = told(battle, "R1 fire torpedo1 at B1")
    assert "join in" not in echo and reason.format("class-2 graser") in ahead
    two = ship("R1", "2x fc", "graser-2 F", "torpedo long F")
    assert "fire control" not in told(begun(two, FOE, rules="standard"), "")[1]


def test_an_early_order_that_failed_is_named_with_its_reason():
    battle = begun(PIKE, ship("B1", at=(0, 48)), rules="standard")
    battle.write("red", "R1 fire graser1 at B1")
    (line,) = notice_lines(battle.view("red"), battle.resolve().refused["red"])
    assert line.startswith("R1 could not `fire graser1 at B1`: ") and "does not reach" in line


def test_a_miss_names_its_weapon_and_the_dice_speak_only_of_what_is_there():
    pike = ship("R1", "2x fc", "graser-2 F", "torpedo long F")
    game = play(pike, FOE, rules="standard", orders={"1.fire": "R1 fire B1"}, until="1.fire")
    view, shots = game.battle.view("red"), game.facts(Attack)
    assert [line.text for line in story(view, shots)] == ["🟥 R1's graser and long-range torpedo miss 🟦 B1."]
    said = " ".join(
        [*dice_lines(view, shots), *odds_lines(begun(pike, FOE, rules="standard").view("red"), {}, "", None)]
    )
    assert not [word for word in ("dust", "Stealth", "contact") if word in said]


def test_the_manual_has_no_lone_heading_and_no_half_hits():
    manual = topics(RuleChoice.STANDARD)
    assert "**Type**" not in manual["Fighters"] and "- Die 1 · " in "".join(manual.values())
    assert "half hit" not in "".join(manual.values())
