"""Damage that is carried from one rule set to another."""

import random

import pytest

from rules.basics.rule_choice import RuleChoice
from rules.basics.rule_set import HIGH_RESOLUTION, STANDARD
from rules.battle import Battle
from rules.campaign.aftermath import casualties, survivors
from rules.campaign.refit import repair_bill
from rules.designs.wear import Wear
from rules.files.design_file import read_design
from rules.files.fleet_file import read_fleets, write_fleet
from rules.files.stock import stock_design, stock_designs
from rules.pickup import with_fleets
from rules.pieces.battlefield import Battlefield
from rules.pieces.losses import settled
from rules.pieces.setup import Setup, SideSetup
from tests.reasons import refused
from tests.rules.table import begun, play, ship

ORGANS = ["generator 22", "drivenode", "cortex"]


def kite(**more):
    systems = ["2x fc", "subpack F", "sml FP F FS", "magazine 3", "bay standard", "decoy 20"]
    return read_design({"name": "Kite", "mass": 80, "hull": 16, "armour": [3], "thrust": 2, "systems": systems, **more})


def fielded(design, choice):
    sides = SideSetup("red", (0, 0, 9, 9)), SideSetup("blue", (500, 0, 509, 9))
    empty = Setup(Battlefield().under(choice), sides, ())
    return Battle.begin(with_fleets(empty, {"red": [design], "blue": [stock_design("Wren")]}), b"seed")[0]


def test_losses_are_halved_against_the_ship():
    shots = {"subpack1": 1, "magazine1": 3, "decoy1": 1}
    worn = kite(damage=9, armour_lost=3, crew_lost=3, shots_spent=shots, fighters_lost={"bay1": 3}, wrecked=["sml1"])
    assert worn.under(STANDARD).wear == Wear(
        damage=5,
        armour_lost=(2,),
        down=("sml1",),
        wrecked=("sml1",),
        crew_lost=2,
        shots_spent=(("decoy1", 1), ("magazine1", 2), ("subpack1", 1)),
        fighters_lost=(("bay1", 3),),
        standard=True,
    )


def test_losses_are_doubled_the_other_way():
    worn = kite(damage=5, armour_lost=2, crew_lost=2, shots_spent={"magazine1": 1}, counted_under="standard")
    assert worn.under(HIGH_RESOLUTION) == kite(damage=10, armour_lost=4, crew_lost=4, shots_spent={"magazine1": 2})


def test_a_ship_keeps_its_last_box_and_its_last_crew_unit():
    wear = kite(damage=31).under(STANDARD).wear
    assert (wear.damage, wear.crew_lost, kite(crew_lost=7).under(STANDARD).wear.crew_lost) == (15, 3, 3)


def test_a_fire_control_or_the_drive_stands_in_for_an_alternate_core_system():
    wear = kite(down=["comms", "computer"], wrecked=["sensors"]).under(STANDARD).wear
    assert (wear.down, wear.wrecked) == (("drive", "fc1", "fc2"), ("drive",))


@pytest.mark.parametrize("more", [{"hull": 1, "damage": 1}, {"mass": 20, "crew_lost": 1}])
def test_a_loss_too_small_to_show_does_not_leave_a_ship_as_new(more):
    assert kite(**more).under(STANDARD).wear.down == ("fc1",)


def test_a_bioship_shares_its_boxes_between_damage_and_spending():
    def converted(**wear):
        return kite(thrust=0, systems=ORGANS, **wear).under(STANDARD).wear

    assert converted(damage=7, biomass_spent=3) == Wear(4, down=("generator1",), biomass_spent=1, standard=True)
    assert converted(damage=1, biomass_spent=30) == Wear(1, biomass_spent=14, standard=True)


def random_wear(rng, design):
    damage = rng.choice([0, design.boxes - 1, rng.randrange(design.boxes)])
    failing = [*design.by_id.keys() - {"drivenode1"}, *design.core_systems]
    wear = Wear(
        damage=damage,
        armour_lost=tuple(rng.randint(0, design.rules.doubling * boxes) for boxes in design.armour),
        down=tuple(rng.sample(sorted(failing), min(len(failing), rng.randrange(3)))),
        crew_lost=rng.randrange(len(design.crew_boxes) or 1),
        shots_spent=tuple((name, rng.randint(0, full)) for name, full in design.full_loads.items()),
        biomass_spent=0 if design.crewed else rng.randrange(design.boxes - damage),
        standard=design.standard,
    )
    return design.with_wear(settled(design, wear))


@pytest.mark.parametrize(("home", "away"), [(HIGH_RESOLUTION, STANDARD), (STANDARD, HIGH_RESOLUTION)])
def test_no_ship_dies_is_mended_or_gains_by_going_to_and_fro(home, away):
    rng = random.Random(1)
    fleet = [worn for design in stock_designs().values() if (worn := random_wear(rng, design.under(home))).wear]
    for worn in fleet:
        there = worn.under(away)
        back = there.under(home)
        assert there.wear and there.wear == settled(there, there.wear) and there.as_new == worn.as_new
        assert there.wear.damage + there.wear.biomass_spent < there.boxes
        assert back.wear.damage >= min(worn.wear.damage, worn.boxes - home.doubling)
        assert back.under(away).under(home).wear.damage == back.wear.damage
    converted = [worn.under(away) for worn in fleet[:40]]
    assert [one.design for one in read_fleets(write_fleet("Home", converted))[0].ships] == converted


def test_a_survivor_keeps_its_own_count_until_it_fights_under_other_rules():
    game = play(ship("R1", "subpack F", damage=5, shots_spent={"subpack1": 1}), rules="standard")
    text = write_fleet("Home", survivors(game.battle, "red"))
    assert "damage = 5\n" in text and 'counted_under = "standard"' in text
    home = read_fleets(text)[0].ships[0].design
    for choice, hull in ((RuleChoice.STANDARD_SENSORS, 11), (RuleChoice.HIGH_RES, 22)):
        (own,) = fielded(home, choice).view("red").fleet
        assert (own.hull, own.stores.shots, own.design.rules) == (hull, {"subpack1": 0}, choice.rules)


def test_an_undamaged_or_lost_ship_comes_home_as_the_library_has_it():
    wren = stock_design("Wren")
    battle = fielded(wren, RuleChoice.STANDARD)
    assert survivors(battle, "red") == [wren]
    battle.state.ships[battle.view("red").fleet[0].id].status = "destroyed"
    assert casualties(battle, "red") == [wren]


def test_a_files_damage_is_counted_under_its_own_rules_unless_it_says_otherwise():
    ships = ship("R1", damage=5), ship("B1", damage=5, down=["comms"], counted_under="high-res")
    played = begun(*ships, rules="standard").state.ships
    assert [(one.hull, one.down) for one in played.values()] == [(11, []), (13, ["drive"])]
    with refused("down lists comms"):
        begun(ship("R1", down=["comms"]), ship("B1"), rules="standard")


def test_the_same_share_costs_the_same_to_mend_under_either_rules():
    worn = kite(damage=10, armour_lost=4, crew_lost=4, shots_spent={"magazine1": 6, "subpack1": 2}, down=["fc1"])
    assert repair_bill(worn.under(STANDARD), 0) == pytest.approx(repair_bill(worn, 0), abs=3)
    hull = kite(damage=10, armour_lost=4, crew_lost=4)
    assert repair_bill(hull.under(STANDARD), 0) == repair_bill(hull, 0) == 32
