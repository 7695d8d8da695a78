import json
import re
from itertools import islice

import pytest
from msgspec.structs import replace

from bot.display.text.reasons import worded
from rules import self_play
from rules.advice.forecast import forecast
from rules.basics.geometry import distance
from rules.basics.rule_choice import RuleChoice
from rules.battle import Battle
from rules.captain.commanders import COMMANDERS, advise, captain, drifter
from rules.files.scenario import read_scenario
from rules.files.stock import stock_design, stock_scenario, stock_scenarios
from rules.mechanics.sensors import size_class
from rules.orders.families.gunnery import Fire
from rules.orders.families.moves import Move
from rules.orders.order import of_type
from rules.orders.sheet import write
from rules.self_play import game_seed, simulate
from tests.rules.captain import pin_records
from tests.rules.table import play, ship


@pytest.mark.parametrize("name", stock_scenarios())
def test_no_order_of_the_captain_is_refused_and_a_seed_gives_the_same_record(name):
    digest, refusals = pin_records.played(name)
    assert not refusals
    assert digest == json.loads(pin_records.PINS.read_text())[name], pin_records.__doc__


@pytest.mark.parametrize(("seat", "other"), [("red", "blue"), ("blue", "red")])
def test_the_captain_kills_a_drifter(seat, other):
    games = [simulate(stock_scenario("duel").setup, game_seed(seat, number), {other: drifter}) for number in range(10)]
    assert sum(game.winner == seat and game.by_kill for game in games) >= 8


@pytest.mark.parametrize(
    ("systems", "gap", "until", "more", "order"),
    [
        (["smr FP F FS"], 20, "deploy", {}, "salvo smr1 at B1"),
        (["bay standard"], 50, "deploy", {}, "R1a attack B1"),
        (["cloak", "beam-1"], 55, "deploy", {}, "cloak"),
        (["decoy 40", "beam-1"], 55, "deploy", {}, "decoy1"),
        (["superior"], 90, "1.plot", {"options": ["cloaks"]}, "sweep"),
        (["ecm", "beam-4 F"], 45, "1.plot", {}, "hold"),
    ],
)
def test_the_captain_uses_what_its_ship_carries(systems, gap, until, more, order):
    game = play(ship("R1", "fc", *systems), ship("B1", "fc", at=(0, gap)), until=until, **more)
    assert order in captain(game.battle.view("red"))


def test_the_captain_changes_course_at_mid_turn_to_bring_its_guns_to_bear():
    game = play(ship("R1", "fc", "3x beam-3 F"), ship("B1", "fc", at=(9, 6)), until="1.fire1")
    assert captain(game.battle.view("red")).startswith("R1 S")


def deployed(name, number, commander=captain):
    battle, _ = Battle.begin(stock_scenario(name).setup, game_seed(name, number))
    while battle.state.window == "deploy":
        side = battle.state.deploying
        battle.write(side, commander(battle.view(side), battle.secret(side)))
        battle.resolve()
    return battle


def is_disguised(piece, look):
    return piece.decoy or look.size != size_class(piece.design.mass)


@pytest.mark.parametrize("name", ["convoy", "hunt", "station", "nebula"])
def test_every_disguise_in_a_stock_roster_has_a_twin_that_is_something_else(name):
    battle, disguises = deployed(name, 0, drifter), 0
    for side in battle.state.sides:
        view = battle.view(side)
        shown = [one for one in view.fleet if one.visible]
        for one in (one for one in shown if is_disguised(one, view.looks[one.id])):
            alike = {other.design.name for other in shown if view.looks[other.id].size == view.looks[one.id].size}
            assert len(alike) > 1, one.design.name
            disguises += 1
    assert disguises


def test_its_moves_cannot_be_worked_out_without_its_secret():
    view = deployed("skirmish", 0).view("blue")
    assert len({captain(view, bytes([secret])) for secret in range(8)}) > 4
    assert captain(view, b"secret") == captain(view, b"secret")


def test_its_decoys_fly_no_harder_than_the_ships_that_they_imitate():
    flown = 0
    for number in range(4):
        battle = deployed("convoy", number)
        for step, _ in islice(self_play.play(battle, {}), 15):
            for side, orders in step.resolution.orders.items():
                view = battle.view(side)
                for move in (move for move in of_type(orders, Move) if view.ships[move.unit].decoy):
                    size = size_class(view.ships[move.unit].design.mass)
                    twins = [
                        s.design.thrust
                        for s in view.ships.values()
                        if not s.decoy and size_class(s.design.mass) == size
                    ]
                    assert abs(move.manoeuvre.turn) + abs(move.manoeuvre.accel) <= max(twins)
                    flown += 1
    assert flown


def test_the_largest_legal_fleet_of_carriers_is_not_too_many_orders():
    text = (
        'table = [300, 300]\nship = [{side = "red", design = "Rookery", count = 60}, {side = "blue", design = "Wren"}]'
    )
    battle, _ = Battle.begin(read_scenario(text, stock_design).setup, b"seed")
    assert [refused for _, refused in islice(self_play.play(battle, {}), 12)] == [0] * 12


def test_a_seed_gives_the_same_game_on_any_machine():
    """The figures are whatever this version of the captain plays, and change with it."""
    battle, _ = Battle.begin(stock_scenario("skirmish").setup, b"seed")
    battle.paces = {"red": "half", "blue": "half"}
    steps = [step for step, _ in self_play.play(battle, {})]
    assert steps[-1].resolution.digest[:12] == "e6da29fcdfa0"


def test_hard_beats_easy():
    games = [
        simulate(stock_scenario("skirmish").setup, game_seed("levels", n), {"blue": COMMANDERS["easy"]})
        for n in range(6)
    ]
    assert sum(game.winner == "red" for game in games) >= 5


@pytest.mark.parametrize(
    ("name", "rules", "pace"),
    [("carriers", "standard", "half"), ("hunt", "standard+sensors", "full"), ("nebula", "high-res", "full")],
)
def test_under_the_other_rules_it_plays_to_the_end_with_no_order_refused(name, rules, pace):
    setup = stock_scenario(name).setup.under(RuleChoice(rules))
    assert not simulate(setup, b"seed", {}, {"red": pace, "blue": pace}).refused


def test_under_the_standard_rules_it_beats_a_drifter_and_an_easy_captain():
    setup = stock_scenario("duel").setup.under(RuleChoice.STANDARD)
    for other in ("drifter", "easy"):
        games = [simulate(setup, game_seed(other, n), {"blue": COMMANDERS[other]}) for n in range(6)]
        assert sum(game.winner == "red" for game in games) >= 4, other


def test_it_throws_a_salvo_where_a_whole_move_ends():
    ships = ship("R1", "fc", "smr FP F FS"), ship("B1", "fc", at=(0, 36), velocity=16, thrust=0)
    assert "R1 salvo smr1 at B1" in captain(play(*ships, until="deploy", rules="standard").battle.view("red"))


def test_with_no_sensors_it_cloaks_but_wastes_no_decoy():
    ships = ship("R1", "fc", "beam-1", "decoy 40"), ship("R2", "fc", "beam-1", "cloak"), ship("B1", "fc", at=(0, 55))
    orders = captain(play(*ships, until="deploy", rules="high-res").battle.view("red"))
    assert "R2 cloak" in orders and "decoy" not in orders


def parked(lead):
    """Two cruisers, of which blue has stood still for two turns, just out of range."""
    guns = ("fc", "2x beam-3 FP F FS")
    game = play(ship("R1", *guns), ship("B1", *guns, at=(0, 40), heading=6), until="2.repair", turns=12)
    return replace(game.battle.view("red"), scores={"red": lead, "blue": 0})


def test_it_goes_after_a_parked_enemy_unless_it_is_ahead():
    def range_after(advice, view):
        [move] = of_type(write(view, {}, advice.orders).sheet["plot"], Move)
        return distance(view.movement.whole_move(view.ships["R1"].motion, move.manoeuvre)[1].at, (0, 40))

    level, ahead = parked(0), parked(20)
    assert range_after(advise(level), level) < 40 <= range_after(advise(ahead), ahead)
    assert "ahead on points" in worded(advise(ahead).reason)


def test_it_boards_a_weaker_ship_that_is_alongside():
    game = play(ship("R1", "fc", hull=20), ship("B1", "fc", hull=8, at=(3, 0), heading=12), until="1.adjust")
    assert "R1 board B1" in captain(game.battle.view("red"))


def test_its_fighters_catch_a_torpedo_group():
    game = play(
        ship("R1", "fc", "bay standard"),
        ship("B1", "fc", "bay torpedo", at=(0, 45)),
        orders={"1.plot": "R1 launch; B1 launch; B1a move 0,22"},
        until="1.fire1",
    )
    assert "R1a intercept B1a" in captain(game.battle.view("red"))


def test_it_opens_a_duel_slowly_with_its_bow_on_the_enemy():
    view = deployed("duel", 0).view("red")
    advice = advise(view)
    [move] = of_type(write(view, {}, advice.orders).sheet["plot"], Move)
    assert (move.manoeuvre.turn, move.manoeuvre.accel) == (0, -3) and "Do not rush" in worded(advice.reason)


def test_it_chases_a_lone_ship_that_opens_with_its_stern_to_it():
    guns = ("fc", "2x beam-3 FP F FS")
    game = play(ship("R1", *guns, velocity=6), ship("B1", *guns, at=(0, 50), heading=12, velocity=4), turns=12)
    assert "R1 +4" in captain(game.battle.view("red")).splitlines()


def test_a_suggestion_quotes_no_damage_but_the_forecasts():
    guns, dust = ("fc", "4x beam-2 all"), [{"at": (0, 5), "radius": 40}]
    pair = ship("R1", *guns, thrust=0), ship("B1", *guns, at=(0, 10), thrust=0)
    view = play(*pair, cloud=dust, until="1.fire1").battle.view("red")
    suggestion = advise(view)
    expected = forecast(view, write(view, {}, f"R1 auto on\n{suggestion.orders}").sheet)
    damage = round(sum(map(expected.damage, of_type(expected.orders, Fire))))
    assert damage == 3 and set(re.findall(r"\d+", worded(suggestion.reason))) <= {"3"}
