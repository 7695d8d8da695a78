"""X1 to X4."""

import pytest

from bot.display.maps.draw import draw
from bot.display.maps.scene import scene_of
from bot.display.message import KeyPicture, MapPicture
from bot.display.panel.offers import offers
from bot.display.text.dice import dice_lines
from bot.display.text.lines import texts
from bot.display.text.outlook import outlook
from bot.display.text.story import story
from rules.captain.commanders import captain
from rules.designs.catalogue import system_mass, system_points
from rules.designs.system import System
from rules.features.fronts.facts import FrontSwept
from rules.features.fronts.model import flown_on, stretch_over
from rules.features.reflex.facts import Reflected
from rules.features.wave_gun.facts import Backfired, Charged
from rules.features.wave_gun.orders import FireWave
from rules.orders.check import allowed
from rules.pieces.battlefield import Asteroid, Battlefield
from rules.pieces.feature_pieces import Front
from rules.views.facts import Defended, Threshold
from tests.rules.table import play, ship

CHARGE = {"1.plot": "R1 charge"}


def charged(*others, systems=(), orders=None, dice=None, **more):
    """R1's wave gun is full from the end of `1.fire1`."""
    ships = ship("R1", "wave", *systems), *others
    return play(*ships, orders=CHARGE | (orders or {}), dice={"charge": 6, **(dice or {})}, **more)


def told(played, viewer):
    view, facts = played.battle.view(viewer), played.steps[-1].facts(viewer)
    return "\n".join([*texts(story(view, facts)), *dice_lines(view, facts)])


@pytest.mark.parametrize(
    ("kind", "ship_mass", "price"),
    [("nova", 90, (20, 60)), ("wave", 90, (12, 36)), ("reflex", 50, (10, 60)), ("reflex", 125, (13, 78))],
)
def test_prices(kind, ship_mass, price):
    system = System(f"{kind}1", kind)
    assert (system_mass(system, ship_mass), system_points(system, ship_mass)) == price


def test_a_round_sweeps_three_stretches_after_its_ship_is_gone():
    played = play(
        ship("R1", "nova", damage=31),
        ship("R2", at=(2, 30)),
        ship("B1", "fc", "beam-1", at=(5, 0)),
        ship("B2", at=(3, 72)),
        orders={"1.plot": "R1 nova", "1.fire1": "B1 fire R1"},
        dice={"beam": 4},
        until="2.fire1",
    )
    assert (played["R1"].status, played["R2"].damage, played["B2"].damage) == ("destroyed", 4, 2)
    assert played.state.credit["B2"] == {"red": 2} and not played.state.fronts


def test_a_front_ends_for_good_at_an_asteroid_but_passes_its_rim():
    front = Front("R1", "red", "nova", (0, 0), 3)
    field, grazed = (Battlefield(asteroids=(Asteroid((20, y), 5),)) for y in (3, 5))
    assert stretch_over(field, front, (16, 0)) and not stretch_over(field, front, (16.1, 0))
    assert not flown_on(field, front)
    assert stretch_over(grazed, front, (24, 0)) and flown_on(grazed, front)


def test_a_nova_ship_has_no_screens_and_does_nothing_else_for_that_turn_only():
    played = play(
        ship("R1", "nova", "2x screen", "fc", "beam-1", "decoy 20"),
        ship("B1", "fc", "beam-1", at=(5, 0)),
        orders={
            "1.plot": "R1 nova; R1 decoy1",
            "1.fire1": "R1 fire B1; R1 hold; B1 fire R1",
            "1.adjust": "R1 +1",
            "2.fire1": "R1 fire B1; B1 fire R1",
        },
        dice={"beam": 4},
        refusals=3,
    )
    assert (played["R1"].damage, played["B1"].damage) == (1, 1)
    assert [fact.front.phase for fact in played.facts(FrontSwept)] == [0, 1]


def test_a_wave_takes_the_nearer_stretch_burns_fighters_and_empties_the_gun():
    played = charged(
        ship("B1", "bay standard", at=(0, 12)),
        orders={"1.adjust": "B1 launch", "1.fire2": "R1 fire the wave gun"},
    )
    assert (played["B1"].damage, played["B1a"].fighters, played["R1"].stores.charge) == (4, 2, {})
    assert "to 🟥 R1's wave gun" in told(played, "blue")


@pytest.mark.parametrize(("at", "damage"), [((3, 10), 1), ((10, 0), 0)])
def test_a_ship_that_fires_a_wave_is_unscreened_ahead(at, damage):
    played = charged(
        ship("B1", "fc", "beam-1", at=at),
        systems=("screen", "fc", "beam-1"),
        orders={"1.fire2": "R1 fire wave1; R1 fire B1; B1 fire R1"},
        dice={"beam": 4},
        refusals=1,
    )
    assert (played["R1"].damage, played["B1"].damage) == (damage, 0)


def test_a_ship_that_fires_a_wave_does_not_defend():
    played = charged(
        ship("B1", "smr FP F FS", at=(3, 20)),
        systems=("pds",),
        orders={"1.adjust": "B1 salvo at R1", "1.fire2": "R1 fire wave1"},
    )
    assert played["R1"].damage and not played.facts(Defended)


def test_a_gun_that_is_knocked_out_backfires_with_its_own_threshold():
    played = charged(
        ship("B1", "fc", "needle F", at=(0, 10)),
        orders={"1.fire2": "B1 fire needle1 at R1 system wave1"},
        dice={"hit": 6},
    )
    assert played["R1"].damage == 7 and played.facts(Backfired) == [Backfired("R1", "wave1", 6)]
    assert [fact.rows for fact in played.facts(Threshold)] == [
        (1,)
    ] and "its own wave gun's backfire (dealing 6)" in told(played, "blue")


def test_a_backfire_can_follow_a_threshold_and_cause_another():
    played = charged(
        ship("B1", "fc", "torpedo F", at=(0, 5)),
        orders={"1.fire2": "B1 fire R1"},
        dice={"hit": 6, "damage": 4, "threshold": 12},
    )
    assert [fact.rows for fact in played.facts(Threshold)] == [(1,), (2,)]


@pytest.mark.parametrize(
    ("die", "armour", "hull", "firer"), [(1, 2, 1, 0), (2, 2, 0, 0), (3, 4, 0, 0), (5, 4, 0, 2), (6, 4, 0, 3)]
)
def test_a_reflex_field_rolls_once_for_a_ship_and_flattens_rerolls(die, armour, hull, firer):
    played = play(
        ship("R1", "fc", "2x beam-1"),
        ship("B1", "reflex", at=(0, 10), armour=[2]),
        orders={"1.plot": "B1 reflex", "1.fire1": "R1 fire B1"},
        dice={"beam": [6, 1], "reroll": 4, "reflex": die},
    )
    assert (played["B1"].armour, played["B1"].damage, played["R1"].damage) == ([armour], hull, firer)
    assert len(played.facts(Reflected)) == 1 and "misses" not in told(played, "red")


@pytest.mark.parametrize("order", ["R1 reflex", "R1 charge"])
def test_a_field_that_nothing_scores_on_and_a_charge_are_secret(order):
    one, other = (
        play(
            ship("R1", "reflex", "wave"),
            ship("B1", "fc", "beam-1", at=(0, 10)),
            orders={"1.plot": plot, "1.fire1": "B1 fire R1"},
        )
        for plot in (order, "R1 steady")
    )
    for viewer in ("blue", "public"):
        assert one.battle.view(viewer) == other.battle.view(viewer)
        assert one.facts(object, viewer) == other.facts(object, viewer)
    assert bool(one.facts(Charged, "red")) == (order == "R1 charge")


@pytest.mark.parametrize(("friend", "damage"), [((9, 5), 3), ((0, 5), 0)])
def test_doctrine_spends_a_charge_only_when_no_friend_is_in_the_way(friend, damage):
    played = charged(
        ship("R2", at=friend),
        ship("B1", at=(0, 20)),
        orders={"1.adjust": "R1 auto on; R1 expend on"},
        until="1.fire2",
    )
    assert played["B1"].damage == damage


def test_a_wave_is_offered_forecast_and_drawn_and_replaces_earlier_fire():
    battle = charged(ship("R2", at=(0, 5)), ship("B1", at=(0, 10)), systems=("fc", "beam-1"), until="1.adjust").battle
    view, sheet = battle.view("red"), battle.write("red", "R1 fire B1").sheet
    wave = FireWave("R1", "wave1")
    assert wave in [offer.choice for offer in offers(view, sheet, view.ships["R1"])]
    assert allowed(view, wave, sheet["fire2"])
    sheet = battle.write("red", "R1 fire wave1").sheet
    assert sheet["fire2"] == [wave] and "will catch **your own R2" in " ".join(outlook(view, sheet))
    assert len(scene_of(MapPicture("", view, sheet)).swathes) == 3
    assert draw(MapPicture("", view, sheet)) and draw(KeyPicture())


def test_the_captain_uses_both_weapons():
    battle = play(ship("R1", "nova"), ship("R2", "wave", at=(30, 0)), ship("B1", at=(0, 20))).battle
    orders = captain(battle.view("red"))
    assert "R1 nova" in orders and "R2 charge" in orders and not battle.write("red", orders).refused
    assert "fire wave1" in captain(charged(ship("B1", at=(0, 20)), until="1.adjust").battle.view("red"))
