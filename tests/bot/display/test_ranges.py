"""`/range` never says that a weapon is in reach when its ship cannot fire it."""

import pytest

from bot.display.text.ranges import range_lines
from rules.advice.ranges import things
from tests.rules.table import play, ship

GUNS = ("fc", "beam-2 all", "ftl", "minesweeper")


def said_of_r1(battle, viewer):
    view = battle.view(viewer)
    lines = range_lines(view, battle.sheet(viewer), things(view)["R1"], things(view)["B1"])
    return [line for line in lines if line.startswith("- ") and "no gun" not in line]


def after(order, *systems):
    return play(
        ship("R1", "superior", *systems), ship("B1", "superior", at=(0, 5)), orders={"1.plot": f"R1 {order}"}
    ).battle


@pytest.mark.parametrize("viewer", ["red", "blue"])
def test_a_ship_that_prepares_to_jump_cannot_fire(viewer):
    assert said_of_r1(after("jump", *GUNS), viewer) == [
        "- Near enough: class-2 beam",
        "- It cannot fire: it is preparing to jump.",
    ]


def test_an_order_that_is_only_written_counts_for_its_owner_alone():
    battle = play(
        ship("R1", "superior", *GUNS),
        ship("B1", "superior", at=(0, 5)),
        orders={"1.plot": "R1 steady"},
        until="1.repair",
    ).battle
    battle.write("red", "R1 jump")
    assert said_of_r1(battle, "red")[-1] == "- It cannot fire: it is preparing to jump."
    assert said_of_r1(battle, "blue") == ["- In reach: class-2 beam"]


def test_a_minesweeper_can_launch_and_cannot_fire_its_guns():
    assert said_of_r1(after("minesweep", *GUNS, "smr FP F FS"), "red") == [
        "- In reach: salvo rack",
        "- Near enough: class-2 beam",
        "- Its class-2 beam cannot fire: it is sweeping for mines.",
    ]


def test_a_scattergun_needs_no_fire_control():
    assert said_of_r1(after("steady", "beam-2 all", "scattergun"), "red") == [
        "- In reach: scattergun",
        "- Near enough: class-2 beam",
        "- Its class-2 beam cannot fire: no fire control is working.",
    ]


def test_a_launcher_that_is_recharging_is_not_in_reach():
    battle = after("plasma at 0,20", "plasma-1 FP F FS")
    near_enough, why = said_of_r1(battle, "red")
    assert near_enough == "- Near enough: class-1 plasma launcher" and "recharging" in why


def test_a_stinger_with_no_power_is_not_in_reach():
    organs = ("generator 20", "drivenode", "cortex", "stinger FP F FS")
    ships = ship("R1", *organs, thrust=0), ship("B1", at=(0, 5))
    near_enough, why = said_of_r1(play(*ships, orders={"1.plot": "R1 power repair 20"}).battle, "red")
    assert near_enough == "- Near enough: stinger" and why.startswith("- It cannot fire: ")
