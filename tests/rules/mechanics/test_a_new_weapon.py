"""The recipe in docs/architecture.md: a catalogue entry and a weapon entry are all that it takes."""

import pytest

from bot.display.text.dice import dice_lines
from rules.advice.odds import odds
from rules.captain.commanders import captain
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.hits import Hit
from rules.designs.system_type import SystemType, covers, flat
from rules.designs.weapon import Effect, Weapon
from rules.orders.families.gunnery import Fire
from rules.views.facts import Attack
from tests.rules.table import play, ship


def lance(shot, roll):
    if roll("hit") < 4 + shot.screen:
        return Effect()
    return Effect((Hit("half", roll("damage") + roll("damage")),))


@pytest.fixture(autouse=True)
def fitted(monkeypatch):
    weapon = Weapon(flat(18), flat(1), lance, hits_on=lambda shot: 4 + shot.screen)
    monkeypatch.setitem(
        CATALOGUE, "lance", SystemType("lance", "guns", flat(6), flat(18), "lance F", arcs=covers(1), weapon=weapon)
    )
    monkeypatch.setitem(WEAPONS, "lance", weapon)


SHIPS = ship("R1", "fc", "lance F"), ship("B1", "screen", at=(0, 15), damage=22)


@pytest.mark.parametrize(("hit", "damage", "told"), [(4, 0, "rolls 4, a miss"), (5, 7, "needs 4+; rolls 5, a hit")])
def test_auto_fire_uses_it_and_the_report_tells_it(hit, damage, told):
    game = play(*SHIPS, orders={"1.fire1": "R1 auto on"}, dice={"hit": hit, "damage": [3, 4]})
    assert game["B1"].damage - 22 == damage
    assert told in "".join(dice_lines(game.battle.view(), game.facts(Attack)))


def test_the_odds_and_the_captain_know_it():
    view = play(*SHIPS, until="1.plot").battle.view("red")
    found = odds(view, [Fire("R1", "B1", ("lance1",))])
    assert (found.damage, found.kill) == pytest.approx((7 / 3, 1 / 3 * 6 / 36))
    assert "fire lance1 at B1" in captain(view)
