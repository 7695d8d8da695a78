"""N2, N3 and N6 to N9: the turn of one move and one fire phase."""

from functools import partial

import pytest

from rules.features.fighters.facts import Morale
from rules.features.jump.facts import Jumped
from rules.views.facts import Attack, Dodged, GotThrough, Scraped
from tests.rules import table
from tests.rules.table import ship

play = partial(table.play, rules="standard+sensors")
LIVING = ("generator 24", "drivenode", "cortex", "womb", "pod F")


def circle(x, y, radius):
    return [{"at": [x, y], "radius": radius}]


def hooking(*others, orders="", **more):
    """R1 flies 10 east from the origin, and then 10 south."""
    mover = ship("R1", "minesweeper", thrust=6, advanced=True, velocity=20, heading=12)
    return play(mover, *others, orders={"1.plot": f"R1 S6{orders}"}, **more)


def test_n2_a_turn_is_plot_fire_and_repair():
    game = play(ship("R1"), until="2.plot")
    assert [step.resolution.moment for step in game.steps[-4:]] == ["1.plot", "1.fire", "1.repair", "2.plot"]


def test_n2_the_move_is_both_legs_and_the_trail_shows_the_bend():
    moved = hooking()["R1"]
    assert (moved.at, moved.heading, moved.trail) == ((10, -10), 6, ((0, 0), (10, 0)))


def test_n2_a_vector_is_flown_whole_and_then_rounded():
    moved = play(ship("R1", thrust=6, velocity=4), orders={"1.plot": "R1 TS3 MD4"}, options=["vector"])["R1"]
    assert (moved.at, moved.velocity, round(moved.motion.course)) == ((4, 4), 6, 45)


@pytest.mark.parametrize(("x", "y", "met"), [(5, 0, 1), (10, -5, 1), (10, 0, 1), (5, -5, 0)])
def test_n2_terrain_looks_at_both_legs_once_and_not_at_the_line_between_the_ends(x, y, met):
    assert len(hooking(cloud=circle(x, y, 1)).facts(Scraped)) == met
    assert len(hooking(asteroid=circle(x, y, 1)).facts(Dodged)) == met


def test_n2_a_wreck_lies_where_it_struck():
    wreck = hooking(asteroid=circle(10.5, -5, 1))["R1"]
    assert (wreck.status, wreck.at) == ("destroyed", (10, -5))


@pytest.mark.parametrize(("rock", "end"), [(4, 8), (8, 9)])
def test_n2_only_the_end_of_a_move_is_carried_clear_of_an_asteroid(rock, end):
    assert play(ship("R1", velocity=8), asteroid=circle(0, rock, 1), dice={"dodge": 6}, until="1.plot")["R1"].at == (
        0,
        end,
    )


def mined(*ships, at, orders="R1 steady", first="", **more):
    """Blue lays a mine there in turn 1, and these orders are turn 2's."""
    layer = ship("B1", "minelayer 1", at=at, velocity=40, heading=9)
    return play(*ships, layer, orders={"1.plot": f"B1 mine{first}", "2.plot": orders}, **more)


@pytest.mark.parametrize(("at", "struck"), [((5, 1), True), ((11, -5), True), ((5, -5), False)])
def test_n2_a_mine_looks_at_both_legs(at, struck):
    mover = ship("R1", at=(0, -20), thrust=6, advanced=True, velocity=20)
    assert bool(mined(mover, at=at, orders="R1 S6").facts(Attack)) == struck


def test_n2_a_mine_takes_the_nearest_over_the_whole_move():
    early, late = ship("R1", at=(2, -24), velocity=20), ship("R2", at=(1, -36), velocity=20)
    assert [attack.target for attack in mined(early, late, at=(0, 0)).facts(Attack)] == ["R2"]


def test_n2_a_mine_is_not_live_in_the_turn_that_it_is_laid():
    assert not mined(ship("R1", at=(0, -15), velocity=20), at=(0, 0)).facts(Attack)


def test_n2_a_ship_may_swing_off_the_table_and_back():
    mover = ship("R1", at=(1, 10), heading=9, thrust=6, advanced=True, velocity=12)
    game = play(mover, ship("B1", at=(50, 50)), orders={"1.plot": "R1 S4"}, table=[60, 60])
    assert game["R1"].trail[-1][0] < 0 < game["R1"].at[0] and game["R1"].status == "active"


def test_n2_it_leaves_by_the_edge_that_its_legs_cross():
    mover = ship("R1", at=(1, 1), name="Runner", thrust=6, advanced=True, velocity=20)
    exits = [{"side": "red", "kind": "exit", "points": 9, "ships": "Runner", "edge": "east"}]
    game = play(mover, ship("B1", at=(5, 5)), orders={"1.plot": "R1 S6"}, table=[10, 10], objective=exits)
    assert game.facts(GotThrough)


def test_n2_a_contact_that_passes_within_range_and_out_again_is_not_identified():
    game = play(ship("R1", "fc"), ship("B1", at=(-20, 35), heading=3, velocity=40), until="1.repair")
    assert game.sees("red", "B1") == "signature"


@pytest.mark.parametrize("options", [[], ["vector"]])
def test_n2_dead_reckoning_is_a_whole_move(options):
    view = play(ship("R1"), ship("B1", at=(0, 30), velocity=7), options=options).battle.view("red")
    assert view.reckoned(view.contacts["B1"]) == (0, 23)


def awaited_in_a_turn(pace, orders=""):
    ships = ship("R1", "fc", "beam-1", down=["power"]), ship("B1", "fc", at=(0, 5))
    battle, windows = play(*ships).battle, []
    battle.paces = {"red": pace, "blue": pace}
    battle.write("red", orders)
    while battle.state.turn == 1 and not battle.state.result:
        windows += [battle.state.window] * ("red" in battle.awaited())
        battle.resolve()
    return windows


def test_n2_below_the_full_pace_only_the_plot_waits_unless_a_player_asks():
    assert awaited_in_a_turn("half") == awaited_in_a_turn("turn") == ["plot"]
    assert awaited_in_a_turn("half", "ask") == ["plot", "fire"]
    assert awaited_in_a_turn("full") == ["plot", "fire", "repair"]


def test_n3_a_ship_that_is_destroyed_still_fires():
    pair = [ship(key, "fc", "beam-3 F", at=(0, y), damage=14) for key, y in (("R1", 0), ("B1", 9))]
    game = play(*pair, orders={"1.fire": "R1 fire B1; B1 fire R1"}, dice={"beam": 4})
    assert game["R1"].status == game["B1"].status == "destroyed"


@pytest.mark.parametrize(("gap", "turn"), [(20, 1), (40, 2), (58, 3), (62, None)])
def test_n6_a_missile_flies_for_three_turns(gap, turn):
    game = play(ship("R1", "missile"), ship("B1", at=(0, gap)), orders={"1.plot": "R1 missile at B1"}, until="4.fire")
    struck = [step.resolution.moment for step in game.steps if any(isinstance(one, Attack) for one in step.facts())]
    assert struck == ([f"{turn}.fire"] if turn else [])


def test_n6_a_plasma_launcher_skips_a_turn():
    orders = {f"{turn}.plot": "R1 plasma at 0,25" for turn in (1, 2, 3)}
    assert "recharging" in play(ship("R1", "plasma-1 FP F FS"), orders=orders, refusals=1).refused[0]


def test_n6_n7_point_defence_kills_in_full_and_not_even_a_turkey_rolls_for_morale():
    ships = ship("R1", "bay standard", "bay longrange"), ship("B1", "4x pds", at=(0, 20))
    orders, dice = {"1.plot": "R1 launch bay1; R1a attack B1"}, {"pd": 4, "beam": 4, "morale": 6, "pilots": 1}
    game = play(*ships, orders=orders, dice=dice, until="1.fire", options=["aces"])
    assert (game["R1a"].fighters, game["B1"].damage, game.facts(Morale)) == (2, 2, [])
    assert (game["R1a"].cef, game["R1b"].cef) == (5, 9)


def test_n7_a_screen_keeps_station_through_both_legs():
    ward = ship("R2", at=(0, 1), thrust=6, advanced=True, velocity=20)
    game = play(ship("R1", "bay standard"), ward, orders={"1.plot": "R1 launch; R1a screen R2; R2 S6"})
    assert game["R1a"].at == game["R2"].at == (10, -9)


def test_n7_a_dogfight_is_one_round_in_a_turn():
    ships = ship("R1", "bay standard"), ship("B1", "bay standard", at=(0, 10))
    orders = {"1.plot": "R1 launch; B1 launch", "2.plot": "R1a intercept B1a"}
    assert play(*ships, orders=orders, until="2.repair")["R1a"].cef == 5


def test_n8_a_nova_round_takes_three_turns():
    targets = [ship(f"B{n}", at=(0, y)) for n, y in enumerate((10, 30, 60), 1)]
    for turn, damage in enumerate(([6, 0, 0], [6, 4, 0], [6, 4, 2]), 1):
        game = play(ship("R1", "nova"), *targets, orders={"1.plot": "R1 nova"}, until=f"{turn}.repair")
        assert [game[one["id"]].damage for one in targets] == damage


def test_n8_a_wave_gun_adds_one_die_in_a_turn():
    game = play(ship("R1", "wave"), orders={"1.plot": "R1 charge"}, dice={"charge": 2}, until="2.repair")
    assert game["R1"].stores.charge == {"wave1": 4}


@pytest.mark.parametrize(("hull", "status"), [(4, "hulk"), (3, "active")])
def test_n8_four_boxes_are_a_factor_and_boarding_is_in_the_one_fire_phase(hull, status):
    ships = ship("R1", "fc", hull=hull, mass=20), ship("B1", at=(0, 3), heading=12, damage=13)
    assert play(*ships, orders={"1.fire": "R1 board B1"}, refusals=hull < 4)["B1"].status == status


def jumping(*others, **more):
    """R1 is to leave from 0,15."""
    return play(ship("R1", "ftl", velocity=10), *others, orders={"1.plot": "R1 jump"}, until="2.plot", **more)


def test_n8_a_ship_jumps_after_the_first_leg_and_so_escapes_what_lies_on_the_second():
    game = jumping(ship("B1", at=(30, 5)), table=[40, 17])
    assert (game["R1"].at, [fact.outcome for fact in game.facts(Jumped)]) == ((0, 15), ["gone"])


@pytest.mark.parametrize(("x", "damage"), [(-30, 3), (-40, 0)])
def test_n8_the_ships_near_a_jump_are_those_that_are_near_after_their_own_first_leg(x, damage):
    passing = ship("B1", at=(x, 16), heading=3, velocity=20)
    assert jumping(passing, dice={"jump": 2, "damage": 3})["B1"].damage == damage


def test_n8_a_ship_whose_jump_fails_flies_the_second_leg_and_dodges_only_once():
    game = jumping(asteroid=circle(0, 15, 1), dice={"jump": 1, "dodge": 6})
    assert (game["R1"].status, game["R1"].at, len(game.facts(Dodged))) == ("active", (0, 20), 1)


@pytest.mark.parametrize("y", [11, 19])
def test_n8_a_mine_catches_it_on_either_leg(y):
    mover, neighbour = ship("R1", "ftl", velocity=10), ship("R2", at=(5, 15))
    game = mined(mover, neighbour, at=(0, y), first="; R1 jump", dice={"jump": 1, "beam": 4})
    assert (game["R1"].at, game["R1"].damage) == ((0, 20), 2)


def test_n8_its_minesweeper_rolls_once_for_a_mine_that_is_near_both_legs():
    mover, neighbour = ship("R1", "ftl", "minesweeper", velocity=10), ship("R2", at=(5, 15))
    layer = ship("B1", "minelayer 1", at=(0, 15), heading=9, velocity=30)
    orders = {"1.plot": "B1 mine; R1 jump", "2.plot": "R1 minesweep"}
    game = play(mover, neighbour, layer, orders=orders, dice={"jump": 1, "minesweep": [2, 1], "beam": 4})
    assert (game["R1"].at, game["R1"].damage) == ((0, 20), 0)


def test_n9_drones_cost_six_biomass_and_give_back_one_each():
    orders = {"1.plot": "R1 grow", "2.plot": "R1 launch", "3.plot": "R1a land"}
    spent = [play(ship("R1", *LIVING, thrust=0), orders=orders, until=f"{n}.plot")["R1"].spent for n in (1, 3)]
    assert spent == [6, 0]


def test_n9_a_leech_feeds_once_in_a_turn():
    ships = ship("R1", *LIVING, thrust=0), ship("B1", at=(0, 5))
    game = play(*ships, orders={"1.fire": "R1 fire pod1 leech at B1"}, dice={"hit": 6}, until="3.repair")
    assert game["B1"].damage == 6
