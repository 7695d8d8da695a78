"""R2."""

import pytest

from rules.views import facts
from tests.rules.table import begun, play, ship

SENSOR_FACTS = (facts.Scored, facts.SensorDice, facts.Identified, facts.Exposed, facts.LookChanged, facts.Retracked)
FAR = (0, 400)


def in_plain_view(*ships, **more):
    game = play(*ships, rules="high-res", **more)
    assert not any(game.facts(SENSOR_FACTS, viewer) for viewer in ("red", "blue", "public"))
    return game


def test_disguises_fool_nobody_from_the_first_moment():
    decoy = {"id": "B2", "side": "blue", "signature": 40, "at": FAR}
    battle = begun(ship("R1", at=None), ship("B1", "ecm", "weasel 90", at=FAR), decoy=[decoy], rules="standard")
    for viewer in ("red", "public"):
        assert [contact.kind for contact in battle.view(viewer).contacts.values()] == ["ship", "decoy"]
    assert battle.view("blue").names.keys() == {"B1", "B2"}
    assert not battle.view("red").is_unidentified(battle.state.ships["R1"])


def test_a_ship_is_known_as_it_deploys():
    battle = begun(ship("R1", at=None), ship("B1", at=None), rules="high-res")
    first = battle.state.deploying
    battle.resolve()
    assert [(one.side, one.kind) for one in battle.view().contacts.values()] == [(first, "ship")]


def test_a_decoy_is_known_as_it_is_launched():
    game = in_plain_view(ship("R1", "decoy 40"), orders={"1.plot": "R1 decoy1 S1+2"})
    assert sorted(one.kind for one in game.battle.view("blue").contacts.values()) == ["decoy", "ship"]


def test_a_ship_is_unknown_until_it_arrives_and_known_by_the_time_it_is_jolted():
    ships = ship("R1"), ship("B1", at=FAR), ship("B2", at=(0, 1), arrives=2, by="ftl")
    assert "B2" not in in_plain_view(*ships, until="1.fire2").battle.view("red").names
    assert "B2" in {fact.ship for fact in in_plain_view(*ships, until="1.repair").facts(facts.Damaged, "red")}


def test_a_ship_that_starts_cloaked_is_unknown_until_it_returns():
    ships, sides = (ship("R1", "superior"), ship("B1", "cloak", at=FAR, cloaked=1)), {"red": {"score": 9}}
    hidden = in_plain_view(*ships, sides=sides, until="1.fire2").battle.view("red")
    assert not hidden.contacts and not hidden.last_known and "B1" not in hidden.names
    assert in_plain_view(*ships, until="1.repair").sees("red", "B1") == "ship"


@pytest.mark.parametrize(("given", "top"), [({}, 6), ({"start_velocity": 0}, 0), ({"start_velocity": 9}, 9)])
def test_nobody_rolls_or_starts_faster(given, top):
    game = in_plain_view(ship("R1", "3x superior"), dice={"sensor": 5}, **given)
    assert {one.max_start for one in game.state.ships.values()} == {top}
    assert {side.score for side in game.state.sides.values()} == {0}
    assert not any("sensor" in roll.key for roll in game.steps[0].resolution.dice)


def test_either_side_may_have_to_deploy_first():
    assert {begun(ship("R1"), ship("B1"), rules="standard", seed=seed).state.deploying for seed in range(8)} == {
        "red",
        "blue",
    }


@pytest.mark.parametrize("helper", [("superior",), ("superior", "relay")])
def test_sensors_do_not_see_through_stealth(helper):
    ships = ship("R1", "fc", "beam-2 all", *helper), ship("R2", *helper), ship("B1", "stealth-1", at=(0, 11))
    assert in_plain_view(*ships, orders={"1.fire1": "R1 fire B1"}, dice={"beam": 4})["B1"].damage == 1


def test_sensors_do_not_see_through_dust():
    ships, cloud = (ship("R1", "fc", "beam-1", "superior"), ship("B1", at=(0, 10))), [{"at": (0, 5), "radius": 1}]
    game = in_plain_view(*ships, orders={"1.fire1": "R1 fire B1"}, dice={"beam": 6, "cloud": 3}, cloud=cloud)
    assert game["B1"].damage == 0


@pytest.mark.parametrize("order", ["sweep", "sweep 1", "sweep all"])
def test_a_sweep_is_refused(order):
    game = in_plain_view(ship("R1", "fc", "superior"), orders={"1.fire1": f"R1 {order}"}, refusals=1)
    assert "without sensors" in game.refused[0]


def test_loads_and_standing_orders_stay_secret():
    def seen(orders):
        return in_plain_view(ship("R1", "subpack F"), orders=orders, until="1.plot").battle.view("blue")

    assert seen({"1.plot": "R1 emergency 2; R1 dump auto"}) == seen({})
    assert not hasattr(seen({}).contacts["R1"].known, "stores")


def test_a_score_is_not_in_doubt_for_a_side_that_is_still_to_arrive():
    game = in_plain_view(ship("R1"), ship("B1", at=FAR, arrives=3), until="1.repair")
    assert not game.battle.known_scores("red")["red"].doubts
