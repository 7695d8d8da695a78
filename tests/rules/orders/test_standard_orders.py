"""The order language under the standard turn, which has fewer windows and fewer orders."""

import pytest

from bot.display.text.reasons import worded
from rules.orders.check import candidates
from rules.orders.order import spell
from rules.orders.sheet import as_text, probably_meant, rewrite, write
from tests.rules.table import play, ship


@pytest.fixture(scope="module")
def view():
    """At the second plot, and R1a has attacked."""
    fleet = ship("R1", "fc", "beam-1", "superior", "bay standard"), ship("R2", "fc", "beam-1", at=(2, 0))
    orders = {"1.plot": "R1 launch; R1a attack B1"}
    game = play(*fleet, ship("B1", at=(0, 5)), orders=orders, until="1.repair", rules="standard", options=["cloaks"])
    return game.battle.view("red")


def windows(echo):
    assert not echo.refused
    return [line.window for line in echo.accepted]


@pytest.mark.parametrize("text", ["adjust: R1 S1", "adjust: R1 heading 2", "fire1: R1 fire B1", "Fire 2: R1 auto on"])
def test_a_window_that_the_turn_lacks_is_refused(view, text):
    [refusal] = write(view, {}, text).refused
    assert worded(refusal.reason) == "this battle's turn has no such window, only plot, fire and repair"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("R1 fire B1; R1 board B1", ["fire", "fire"]),
        ("R1a attack B1", ["plot"]),
        ("fire: truce blue", ["fire"]),
        ("fire: R1a attack B1", ["fire"]),
        ("**FIRE:**\nR1a attack B1\nrepair: R1 dump", ["fire", "repair"]),
        ("Fire:\nR1 fire B1\nMovement:\nR1a attack B1", ["plot", "fire"]),
        ("Fire:\nR1 fire B1\nR2 P1", ["plot", "fire"]),
        ("R1\nFire: B1\nR1a attack B1", ["plot", "fire"]),
    ],
)
def test_fire_addresses_its_window_and_is_still_a_heading_and_a_label(view, text, expected):
    assert windows(write(view, {}, text)) == expected


def test_a_sheet_reads_back_as_it_was(view):
    sheet = write(view, {}, "R1 P1; R1a land; fire: R1a attack B1; R2 auto on; repair: R1 dump").sheet
    assert list(sheet) == ["plot", "fire", "repair"] and rewrite(view, {}, as_text(view, sheet)).sheet == sheet


@pytest.mark.parametrize("text", ["R1a maintain", "R1 sweep", "R1 emergency 2"])
def test_an_order_that_the_rules_lack_is_refused_at_once_and_never_offered(view, text):
    unit, verb = text.split()[:2]
    slip = text.replace(verb, verb[:-2] + verb[-1] + verb[-2])
    [refusal], [misspelt] = write(view, {}, text).refused, write(view, {}, slip).refused
    offered = [refusal.example, misspelt.example, probably_meant(view, {}, slip), *map(spell, candidates(view, unit))]
    assert verb not in str([*offered, worded(misspelt.reason)])
