import pytest

from rules.captain.commanders import captain, drifter
from rules.files.stock import stock_scenario, stock_scenarios
from rules.self_play import game_seed, simulate
from tests.rules.table import play, ship


@pytest.mark.parametrize("name", stock_scenarios())
def test_no_order_of_the_captain_is_refused(name):
    assert simulate(stock_scenario(name).setup, game_seed(name, 0), {}).refused == 0


@pytest.mark.parametrize(("seat", "other"), [("red", "blue"), ("blue", "red")])
def test_the_captain_kills_a_drifter(seat, other):
    games = [simulate(stock_scenario("duel").setup, game_seed(seat, number), {other: drifter}) for number in range(25)]
    assert sum(game.winner == seat and game.by_kill for game in games) >= 20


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
