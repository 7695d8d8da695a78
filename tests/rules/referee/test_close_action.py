"""X5 to X10, with forced dice."""

from typing import get_args

import pytest
from msgspec.structs import replace

from bot.display.maps.scene import scene_of
from bot.display.message import MapPicture
from bot.display.panel.page import Page
from bot.display.panel.screens import screen
from bot.display.taps import PagePath
from bot.display.text.dice import dice_lines
from bot.display.text.lines import texts
from bot.display.text.outlook import outlook
from bot.display.text.story import story
from rules.captain.commanders import captain
from rules.designs.pricing import points
from rules.features.boarding.facts import BoardingFact, BoardingRound
from rules.features.jump.facts import Jumped, JumpFact
from rules.features.mines.facts import MineFact
from rules.features.ramming.facts import RamFact, Rammed
from rules.orders.check import candidates
from rules.orders.sheet import probably_meant
from rules.pieces.battlefield import Asteroid
from rules.views.facts import Attack, Threshold
from tests.rules.table import play, ship
from tests.rules.test_random_battles import check_report

CloseFact = MineFact | RamFact | BoardingFact | JumpFact
LAYER = ship("R1", "minelayer 2", velocity=40)
GUNS = ("fc", "beam-2 all")


def crossing(track, *systems, y=2, **more):
    """It passes the origin in its second half-move."""
    return ship(track, *systems, at=(-12, y), heading=3, velocity=16, **more)


def mined(*ships, also="", until="1.adjust", **dice):
    orders = {"1.plot": f"R1 mine;{also}".rstrip(";")}
    return play(LAYER, *ships, orders=orders, dice={"beam": 5, **dice}, until=until)


def rammed(order="R1 ram B1", target=(), **dice):
    ships = ship("R1", damage=28), ship("B1", *target, at=(0, 2), damage=30)
    return play(*ships, orders={"1.plot": order}, dice={"nerve": 6, "ram": [2, 1], **dice}, until="1.fire1")


def boarded(faces, *others, refusals=0, **target):
    ships = ship("R1", "fc"), ship("B1", **{"at": (0, 4), "heading": 12, "hull": 8, **target})
    orders = {"1.fire2": "R1 board B1"}
    return play(*ships, *others, orders=orders, dice={"boarding": faces}, until="1.repair", refusals=refusals)


def jumped(die, *others):
    orders = {"1.plot": "R1 jump"}
    return play(ship("R1", "ftl"), *others, orders=orders, dice={"jump": die, "damage": 3}, until="2.plot")


def test_a_mine_attacks_the_enemy_that_passes_nearest_once():
    game = mined(crossing("B1"), crossing("B2", y=-1), crossing("R2", y=0))
    assert [game[key].damage for key in ("B1", "B2", "R2")] == [0, 2, 0]
    assert not game.state.mines and game.sees("blue", "R1") == "ship"


def test_screens_count_against_a_mine_and_a_cloak_passes_it():
    assert mined(crossing("B1", "screen"), beam=4)["B1"].damage == 0
    game = mined(crossing("B1", "cloak"), also="B1 cloak 1")
    assert game["B1"].damage == 0 and len(game.battle.view("public").mines) == 1


def test_each_minelayer_lays_one_in_a_half_turn():
    game = play(ship("R1", "2x minelayer 1"), orders={"1.plot": "R1 mine 2; R1 mine 3"}, refusals=1)
    assert len(game.state.mines) == 2 and set(game["R1"].stores.shots.values()) == {1}


@pytest.mark.parametrize(("die", "damage"), [(1, [2, 0]), (2, [0, 2]), (3, [0, 0])])
def test_a_sweeper_rolls_before_any_mine_attacks(die, damage):
    game = mined(crossing("B1", "minesweeper", y=1), crossing("B2"), also="B1 minesweep", minesweep=die)
    assert [game[key].damage for key in ("B1", "B2")] == damage and not game.state.mines


@pytest.mark.parametrize("order", ["minesweep", "jump"])
def test_it_attacks_no_ship_but_still_defends(order):
    ships = ship("R1", *GUNS, "ftl", "minesweeper", "pds"), ship("B1", "smr FP F FS", at=(0, 9))
    orders = {"1.plot": f"R1 auto on; R1 {order}; R1 ram B1; B1 salvo at R1", "1.fire1": "R1 fire B1"}
    game = play(*ships, orders=orders, dice={"pd": 4, "beam": 5}, refusals=2)
    assert not game.facts(Attack)


@pytest.mark.parametrize("other", ["P1", "mine", "launch", "decoy1", "cloak 1", "shroud", "salvo at 0,9", "ram B99"])
def test_of_a_jump_and_what_it_bars_the_later_is_refused(other):
    able = ship("R1", "ftl", "minelayer 1", "bay standard", "decoy 20", "cloak", "shroud", "smr FP F FS")
    assert play(able, orders={"1.plot": f"R1 jump; R1 {other}"}, refusals=1)["R1"].stance == "jump"
    assert play(able, orders={"1.plot": f"R1 {other}; R1 jump"}, refusals=1)["R1"].stance is None


def test_a_pair_collides_once_and_a_tie_misses():
    game = rammed("R1 ram B1; B1 ram R1")
    assert len(game.facts(Rammed)) == 1 and (game["R1"].hull, game["B1"].status) == (2, "destroyed")
    assert rammed(ram=3)["R1"].hull == 4


def test_a_ram_shares_its_threshold_check_with_ordnance():
    ships = ship("R1", "smr FP F FS", hull=2), ship("B1", at=(0, 2))
    dice = {"nerve": 6, "ram": [2, 1], "lock": 4}
    game = play(*ships, orders={"1.plot": "R1 ram B1; R1 salvo at B1"}, dice=dice, until="1.fire1")
    assert [fact.rows for fact in game.facts(Threshold)] == [(1, 2)]


def seen_by(game, viewer):
    return [step.facts(viewer) for step in game.steps], game.battle.view(viewer)


@pytest.mark.parametrize("viewer", ["blue", "public"])
def test_others_learn_nothing_of_a_failed_nerve_the_rammers_die_or_an_idle_sweep(viewer):
    assert seen_by(rammed(nerve=5), viewer) == seen_by(rammed("R1 steady"), viewer)
    assert seen_by(rammed(ram=[2, 1]), viewer) == seen_by(rammed(ram=[6, 1]), viewer)
    sweeping, idle = (play(ship("R1", "minesweeper"), orders={"1.plot": f"R1 {o}"}) for o in ("minesweep", "steady"))
    assert seen_by(sweeping, viewer) == seen_by(idle, viewer)


def test_a_captor_alone_scores_what_remains():
    game = boarded([6, 6, 6, 6, 1], ship("G1", "fc", at=(9, 9)), ship("B2", at=(20, 0)))
    game.battle.stop("points")
    assert game.battle.state.result.scores == {"red": points(game["B1"].design), "blue": 0, "green": 0}


def test_a_tie_costs_the_boarder_a_factor_and_it_boards_only_once():
    game = boarded([1, 1, 1, 1, 2, 2, 1, 1, 1, 6])
    assert [len(one.attack) for one in game.facts(BoardingRound)] == [4, 3]
    assert game["R1"].has_boarded and game["R1"].status == game["B1"].status == "active"
    assert boarded(1, hull=3)["B1"].status == "hulk"


@pytest.mark.parametrize("target", [{"at": (0, 7)}, {"heading": 2}, {"velocity": 2, "at": (0, 0)}])
def test_a_boarder_must_be_alongside(target):
    assert boarded(6, refusals=1, **target)["B1"].status == "active"


@pytest.mark.parametrize(("first", "second", "taken"), [("red", "blue", "B1"), ("blue", "red", "R1")])
def test_boardings_go_in_initiative_order(first, second, taken):
    ships = ship("R1", "fc", hull=4), ship("B1", "fc", hull=4, heading=12)
    orders = {"1.fire2": "R1 board B1; B1 board R1"}
    game = play(*ships, orders=orders, dice={"boarding": [6, 1]}, initiative=[first, second])
    assert [key for key in ("R1", "B1") if game[key].status == "hulk"] == [taken]


@pytest.mark.parametrize(("die", "status", "damage"), [(1, "active", 0), (4, "departed", 3), (5, "destroyed", 6)])
def test_a_jump_beside_a_ship(die, status, damage):
    game = jumped(die, ship("R2", at=(6, 0), armour=[4]))
    assert (game["R1"].status, game["R1"].stance, game["R2"].damage) == (status, None, damage)


def test_an_asteroids_edge_makes_a_jump_roll_and_a_dead_drive_stops_it():
    def prepared():
        return play(ship("R1", "ftl"), orders={"1.plot": "R1 jump"}, until="1.repair").battle

    battle = prepared()
    assert battle.view("blue").contacts["R1"].jumping
    battle.state.field = replace(battle.state.field, asteroids=(Asteroid((0, 10), 4),))
    assert next(fact for fact in battle.resolve().facts() if isinstance(fact, Jumped)).die
    battle = prepared()
    battle.state.ships["R1"].down = battle.state.ships["R1"].wrecked = ["ftl1"]
    stances = [battle.resolve() and battle.state.ships["R1"].stance for _ in range(5)]
    assert stances == [*["jump"] * 4, None] and battle.state.ships["R1"].status == "active"


def test_a_ship_that_strikes_does_nothing_else():
    able = ship("R1", "minelayer 1", "bay standard", velocity=4)
    game = play(able, orders={"1.plot": "R1 mine; R1 launch; R1 strike B99; R1 strike"}, refusals=1)
    assert (game["R1"].status, game["R1"].velocity, game.state.mines, game.state.flying) == ("hulk", 4, {}, [])
    assert play(able, orders={"1.plot": "R1 +2; R1 strike"})["R1"].velocity == 4
    assert play(ship("R1", "cloak", cloaked=2), orders={"1.plot": "R1 strike"}).sees("blue", "R1") == "ship"


def opening():
    return play(ship("R1", *GUNS, "ftl", "minelayer 1", name="Lantern"), ship("B1", at=(0, 2))).battle


@pytest.mark.parametrize("text", ["R1 jmup", "R1 strke", "R1 ramm B1", "Lanturn jump", "R1 strike B1", "R1 ram"])
def test_nothing_drastic_is_suggested(text):
    battle = opening()
    view, (refusal,) = battle.view("red"), battle.write("red", text).refused
    hints = refusal.example + (probably_meant(view, {}, text) or "")
    assert not {"ram", "jump", "strike"} & set(hints.split())
    assert not any(order.is_drastic for order in candidates(view, "R1"))


def test_drastic_orders_are_tapped_only_under_other():
    view = opening().view("red")
    helm, guns, other = (str(screen(Page(1, view, {}, PagePath("R1", part)))[1]) for part in ("", "fire", "doctrine"))
    assert "R1 mine" in helm
    assert all(order in other and order not in helm + guns for order in ("R1 ram B1", "R1 jump", "R1 strike"))


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("mine", "lays a mine"),
        ("ram B1", "tries to ram"),
        ("jump", "is set to jump next turn"),
        ("strike", "surrenders"),
    ],
)
def test_the_forecast_says_so(order, words):
    battle = opening()
    battle.write("red", f"R1 {order}")
    assert words in " ".join(outlook(battle.view("red"), battle.sheet("red")))


def test_a_mine_ahead_is_drawn_and_warned_of_and_the_captain_sweeps_it():
    sweeper = ship("B1", "minesweeper", at=(-6, 0), heading=3, velocity=2, thrust=0)
    view = mined(sweeper, until="1.repair").battle.view("blue")
    assert "mine" in {mark.kind for mark in scene_of(MapPicture("", view, {})).marks}
    assert "runs into a mine" in " ".join(outlook(view, {}))
    assert "B1 minesweep" in captain(view) and "R1 mine" in captain(opening().view("red"))


def test_every_fact_is_put_into_words():
    near = ship("B1", at=(0, 3))
    games = [
        *(mined(crossing("B1", "minesweeper"), also="B1 minesweep", minesweep=die) for die in (1, 2, 3)),
        *(rammed(), rammed(nerve=1), rammed(ram=1), boarded(1), boarded([1, 1, 1, 1, 6])),
        *(jumped(die, near) for die in (1, 2, 6)),
    ]
    for game in games:
        for viewer in ("red", "blue", "public"):
            view = game.battle.view(viewer)
            check_report(view, game.facts(object, viewer))
            for fact in game.facts(CloseFact, viewer):
                assert texts(story(view, [fact])) or dice_lines(view, [fact])
    assert {type(fact) for game in games for fact in game.facts(CloseFact)} == set(get_args(CloseFact))
