"""Sentences and choices that a newcomer could take to mean something else."""

from msgspec.structs import replace

from bot.display.taps import PagePath
from bot.display.text.briefing import damage_line
from bot.display.text.dice import dice_lines
from bot.display.text.markup import plain
from bot.display.text.scores import role_lines
from bot.display.text.story import story
from rules.battle import Battle
from rules.files.stock import stock_scenario
from rules.views.facts import CoreHit, Identified, Threshold
from rules.views.view import PUBLIC
from tests.bot.display.test_echoes import begun, told
from tests.bot.display.test_offers import offered
from tests.rules.table import ship


def test_many_ships_that_are_identified_are_counted_by_side():
    tracks = ["B1", "B2", "B3", "R1", "R2"]
    battle = begun(*(ship(track, at=(2 * place, 0)) for place, track in enumerate(tracks)), until="1.fire1")
    view = replace(battle.view(PUBLIC), names=dict(zip(tracks, ["Ash", "Elm", "Elm", "Oak", "Yew"], strict=True)))
    (line,) = story(view, [Identified(PUBLIC, track, "frigate", False) for track in tracks])
    assert line.text == "Identified: 🟦 three ships (Ash and Elm ×2) and 🟥 two ships (Oak and Yew)."


def test_a_salvo_is_aimed_from_the_bow_and_one_at_empty_space_is_warned_of():
    battle = begun(ship("R1", "fc", "sml FP F FS", "magazine 4", heading=3), ship("B1", at=(20, 0)))
    aims = {label: detail for label, detail, _ in offered(battle.view("red"), {}, PagePath("R1", "fire"))}
    assert aims["Salvo 24 mu off, dead ahead"].endswith("aims at 23.9,0, not at a ship")
    assert "No enemy ship is expected" in told(battle, "R1 salvo 10,10")[0]
    assert "No enemy ship is expected" not in told(battle, "R1 salvo B1")[0]


def test_a_long_shot_gives_one_range_and_says_who_must_move():
    battle = begun(ship("R1", "fc", "beam-2 all"), ship("B1", at=(0, 25.52)))
    label, detail, _ = next(offered(battle.view("red"), {}, PagePath("R1", "fire")))
    assert "25.6 mu" in label and detail == "fails if B1 holds course: R1's best gun does not reach B1 at 25.6 mu"


def test_rows_lost_together_explain_their_number():
    view = begun(ship("R1"), ship("B1", at=(0, 90))).view("red")
    dice = plain(str(dice_lines(view, [Threshold("R1", (1, 2), 10, ())])))
    assert "fails on 10+ (row 2" in dice and "11+, less 1 for each extra row)" in dice
    core = plain(str(dice_lines(view, [Threshold("R1", (4,), 9, ()), CoreHit("R1", "bridge", 12)])))
    assert "rolls 12 on a d12 and fails on 12+ (the other systems" in core and "9+, plus 3)" in core
    assert "fails on 9+, like" in str(dice_lines(view, [Threshold("R1", (4,), 9, ()), CoreHit("R1", "comms", 9)]))


def test_damage_is_not_overstated_nor_a_lost_gun_forgotten():
    battle = begun(ship("R1", "fc", "beam-1"), ship("B1", at=(0, 5)))
    battle.state.ships["R1"].down += ["drive", "fc1", "beam1"]
    assert "half the drive" in damage_line(battle.state.ships["R1"])
    assert "every gun is down or spent" in told(battle, "R1 auto on")[1]


def test_the_briefing_says_which_ship_with_a_role_is_lost():
    battle = Battle.begin(stock_scenario("escort").setup, b"seed")[0]
    next(one for one in battle.state.ships.values() if one.design.name == "Sorghum").status = "destroyed"
    (line,) = role_lines(battle.view("red"))
    assert "Sorghum (destroyed)" in line and line.count("(") == 1
