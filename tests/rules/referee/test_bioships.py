"""Living ships: pools, stingers, pods, leeches, repairs and drones."""

import pytest

from bot.display.text.words import pips
from rules.designs.pricing import problems
from rules.features.bioships.facts import PowerShared
from rules.features.bioships.model import power_of
from rules.features.bioships.systems import generators, thrust_bought, thrust_cost
from rules.features.fighters.facts import Morale
from rules.files.design_file import read_design
from rules.pieces.fighter_group import FighterGroup
from rules.views.facts import Attack, Defended
from tests.rules.table import play, ship

ORGANS = ("generator 22", "drivenode", "2x stinger FP F FS", "pod F", "2x spicule", "2x cortex", "screennode", "womb")


def bioship(*more, **fields):
    """60 biomass. Its screen node takes 5 power, and each point of thrust 2."""
    return ship("R1", *ORGANS, *more, **{"mass": 100, "hull": 30, "thrust": 0, **fields})


def design(*systems, **fields):
    return read_design({"name": "x", "mass": 100, "hull": 30, "thrust": 0, "systems": list(systems), **fields})


def dice_fired(played):
    return [len(attack.dice) for attack in played.facts(Attack) if attack.source == "R1"]


@pytest.mark.parametrize("mass", [1, 7, 25, 45, 75, 100, 333])
@pytest.mark.parametrize("hits", [0, 1])
def test_the_rating_is_the_most_that_the_power_pays_for(mass, hits):
    living = design(*ORGANS, mass=mass)
    for power in range(60):
        assert thrust_bought(living, power, hits) == max(n for n in range(21) if thrust_cost(living, n, hits) <= power)


def test_organs_and_machines_do_not_mix():
    assert list(generators(design(*ORGANS)).values()) == [5, 5, 6, 6]
    assert not problems(design(*ORGANS, "ftl", "ecm"))
    assert problems(design("generator 9", "fc")) and problems(design("cortex"))
    assert problems(design("generator 9", thrust=1))


@pytest.mark.parametrize("orders", ["R1 +3; R1 power move 4", "R1 power attack 23", "R1 power attack 9; R1 grow"])
def test_what_the_pools_cannot_pay_for_is_refused(orders):
    play(bioship(), orders={"1.plot": orders}, refusals=1)


def test_a_pivot_at_rest_costs_as_thrust_1():
    played = play(bioship(), orders={"1.plot": "R1 S6"}, until="1.adjust")
    assert (played["R1"].heading, played["R1"].now.pools.move) == (6, 2)


def test_a_mid_turn_change_needs_spare_move_power():
    play(bioship(), orders={"1.plot": "R1 +1", "1.adjust": "R1 +1"}, refusals=1)
    assert play(bioship(), orders={"1.plot": "R1 +1; R1 power move 4", "1.adjust": "R1 +1"})["R1"].velocity == 2


def test_two_stingers_share_the_pool():
    enemies = ship("B1", at=(0, 10)), ship("B2", at=(0, 20))
    assert dice_fired(play(bioship(), *enemies, orders={"1.fire1": "R1 fire stinger1 4 at B1; R1 fire B2"})) == [4, 6]
    play(bioship(), *enemies, orders={"1.fire1": "R1 fire stinger1 9 at B2"}, refusals=1)
    play(bioship(), *enemies, orders={"1.fire1": "R1 fire B1; R1 fire pod1 at B1"}, refusals=1)


def test_unknown_stealth_makes_the_dice_dearer():
    assert dice_fired(play(bioship(), ship("B1", "stealth-1", at=(0, 40)), orders={"1.fire1": "R1 fire B1"})) == [1]


@pytest.mark.parametrize(("order", "spicules", "dice"), [("R1 auto on", 2, 15), ("R1 fire B1", 0, 17)])
def test_spicules_come_after_written_fire_and_before_auto_fire(order, spicules, dice):
    orders = {"1.plot": "B1 salvo at R1", "1.fire1": order}
    played = play(bioship(), ship("B1", "smr FP F FS", at=(0, 10)), orders=orders)
    assert (len(played.facts(Defended)), dice_fired(played)) == (spicules, [dice])


def test_a_pod_covers_a_friend_within_12_and_never_harms_it():
    orders = {"1.plot": "B1 launch; B1a attack R2", "1.fire1": "R1 defend pod1 against B1a"}
    played = play(bioship(), ship("R2", at=(11, 0)), ship("B1", "bay standard", at=(11, 20)), orders=orders)
    assert (played["B1a"].fighters, played["R1"].hull, played["R2"].hull) == (5, 59, 32)


def test_the_last_biomass_is_never_spent():
    orders = {"1.plot": "R1 power attack 6", "1.fire1": "R1 fire pod1 at B1"}
    play(bioship(damage=59), ship("B1", at=(0, 5)), orders=orders, refusals=1)


def test_a_crew_removes_a_leech():
    orders = {"1.fire1": "R1 fire pod1 leech at B1", "1.repair": "B1 repair leech1 1"}
    played = play(bioship(), ship("B1", at=(0, 5)), orders=orders, dice={"hit": 3, "repair": 6}, until="2.fire2")
    assert (played["B1"].hull, played["B1"].leeches) == (28, ())


def test_a_generator_is_lost_with_row_2_and_the_pools_last_the_turn():
    orders = {"1.plot": "R1 power attack 17 repair 5", "1.fire1": "B1 fire R1", "1.fire2": "R1 fire B1"}
    fleets = bioship(damage=15), ship("B1", "fc", "beam-1", at=(0, 10))
    played = play(*fleets, orders=orders, dice={"beam": 4})
    assert (played["R1"].down, dice_fired(played)) == (["generator1"], [17])
    mended = play(*fleets, orders=orders | {"1.repair": "R1 repair generator1"}, dice={"beam": 4, "repair": 4})
    assert (power_of(mended["R1"]), mended["R1"].spent) == (22, 1)


def test_drones_launch_in_the_next_turn_and_are_absorbed():
    play(bioship(), orders={"1.plot": "R1 grow", "1.adjust": "R1 launch"}, refusals=1)
    orders = {"1.plot": "R1 grow", "2.plot": "R1 launch; R1a move 0,5", "3.plot": "R1 grow; R1a land"}
    played = play(bioship("womb"), orders=orders)
    assert (played["R1a"].fighters, played["R1b"].fighters, played["R1"].hull) == (0, 6, 48)


def test_drones_have_no_morale():
    orders = {"1.plot": "R1 grow", "2.plot": "R1 launch; R1a attack B1"}
    played = play(bioship(), ship("B1", "pds", at=(0, 20)), orders=orders, dice={"pd": 4}, until="2.fire1")
    assert played["R1a"].fighters == 5 and not played.facts(Morale)


def test_the_pools_are_secret_but_powered_nodes_show():
    def seen(pools):
        played = play(bioship(), ship("B1", "fc", at=(0, 20)), orders={"1.plot": f"R1 power {pools}"})
        assert played.facts(PowerShared, "red")
        return [(played.battle.view(who), played.facts(object, who)) for who in ("blue", "public")]

    assert seen("attack 17 defence 5") == seen("move 8 defence 9 repair 3") != seen("attack 22")


@pytest.mark.parametrize("order", ["R1 board B1", "B1 board R1"])
def test_a_bioship_neither_boards_nor_is_boarded(order):
    played = play(bioship(), ship("B1", "fc", hull=4, at=(0, 2), heading=12), orders={"1.fire2": order}, refusals=1)
    assert played["R1"].status == played["B1"].status == "active"


@pytest.mark.parametrize(("generators_lost", "status"), [(0, "departed"), (3, "active")])
def test_a_jump_needs_power_in_its_second_turn_too(generators_lost, status):
    battle = play(bioship("ftl"), orders={"1.plot": "R1 jump"}, until="1.repair").battle
    living = battle.state.ships["R1"]
    living.down = living.wrecked = list(generators(living.design))[:generators_lost]
    while battle.state.turn < 2 or battle.state.window == "plot":
        battle.resolve()
    assert battle.state.ships["R1"].status == status


def test_spent_biomass_shows_in_the_hull_pips():
    assert pips(play(bioship(), orders={"1.plot": "R1 grow"}, until="1.adjust")["R1"]) == "▰" * 7 + "▱"


@pytest.mark.parametrize(
    ("mass", "thrust", "hits", "power"), [(100, 3, 0, 6), (100, 3, 1, 12), (45, 4, 0, 4), (7, 1, 1, 2)]
)
def test_b3_thrust_costs_2_percent_of_the_mass_a_point_and_twice_that_after_a_drive_hit(mass, thrust, hits, power):
    living = bioship(mass=mass, down=["drive"] * hits)
    assert play(living, orders={"1.plot": f"R1 +{thrust}"}, until="1.adjust")["R1"].now.pools.move == power


@pytest.mark.parametrize(
    ("pool", "written", "still_down"),
    [
        (9, "", {"drive"}),
        (10, "", {"pod1", "stinger1", "spicule1"}),
        (12, "", {"pod1", "spicule1"}),
        (14, "", {"stinger1"}),
        (16, "", set()),
        (12, "R1 repair pod1", {"drive"}),
    ],
)
def test_b6_each_repair_takes_its_systems_mass_from_the_pool_and_one_that_is_too_dear_is_passed_over(
    pool, written, still_down
):
    """The drive node takes 10, the pod 3, the stinger 2 and the spicule 1."""
    orders = {"1.plot": f"R1 power repair {pool}"} | ({"1.repair": written} if written else {})
    living = bioship(down=["spicule1", "stinger1", "pod1", "drive"])
    mended = play(living, orders=orders, dice={"repair": 4}, until="1.repair")["R1"]
    assert (set(mended.down), mended.spent) == (still_down, 4 - len(still_down))


def test_b6_written_repairs_and_new_drones_come_out_of_the_same_pool():
    living = bioship(down=["stinger1", "pod1"])
    play(living, orders={"1.plot": "R1 power repair 4", "1.repair": "R1 repair pod1; R1 repair stinger1"}, refusals=1)
    grown = play(living, orders={"1.plot": "R1 power repair 9; R1 grow"}, dice={"repair": 4}, until="1.repair")
    assert grown["R1"].down == ["stinger1"]


def test_no_group_is_grown_that_would_have_no_letter_for_its_id():
    battle = play(ship("R1", "generator 20", "2x womb", thrust=0), until="deploy").battle
    for letter in "abcdefghijklmnopqrstuvwxy":
        battle.state.groups[f"R1{letter}"] = FighterGroup(
            id=f"R1{letter}",
            side="red",
            carrier="R1",
            bay="womb1",
            kind="standard",
            fighters=6,
            full_strength=6,
            cef=9,
            flying=True,
        )
    echo = battle.write("red", "R1 grow; R1 grow")
    assert (len(echo.accepted), len(echo.refused)) == (1, 1)
    battle.resolve()
    assert len(battle.state.groups) == 26
