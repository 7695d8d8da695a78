import pytest

from bot.display.text import briefing
from bot.display.text.lines import texts
from bot.display.text.markup import plain
from bot.display.text.outlook import if_ready, outlook
from bot.display.text.subjects import of_several
from rules.advice.safety import parting_badly
from rules.battle import Battle
from rules.files.stock import stock_scenario
from tests.rules.table import play, ship

FAR = ship("B9", at=(0, 200))


@pytest.mark.parametrize(
    ("of_one", "several"),
    [
        ("turns 1 to port and slows to 3", "turn 1 to port and slow to 3"),
        ("finishes its move (turns 1 to port)", "finish their move (turn 1 to port)"),
        ("cannot fire: it is out of control", "cannot fire: they are out of control"),
        ("does not fire: its guns are defending it", "do not fire: their guns are defending them"),
        ("**tries to ram** Hermes", "**try to ram** Hermes"),
        ("cloaks for 2 turns, and closes on Hermes", "cloak for 2 turns, and close on Hermes"),
        ("fires on Hermes and its sisters", "fire on Hermes and its sisters"),
        ("attacks Hermes, unless enemy fighters catch it", "attack Hermes, unless enemy fighters catch them"),
    ],
)
def test_a_deed_agrees_with_several_ships_and_no_name_changes(of_one, several):
    game = play(ship("R1", name="Hermes"), ship("R2", name="its sisters"), until="deploy")
    assert of_several(game.battle.view("red"), of_one) == several


def test_a_fleets_forecast_says_each_thing_once_and_nothing_that_the_echo_said():
    fleet = [ship(f"R{n}", "fc", "beam-1", at=(9 * n, 0)) for n in (1, 2, 3)]
    battle = play(*fleet, FAR, until="deploy").battle
    view, echo = battle.view("red"), battle.write("red", "R1, R2 P1")
    quiet = "No enemy is in reach of your guns by mid-turn."
    assert outlook(view, echo.sheet) == ["R1 and R2 turn 1 to port.", "R3 holds its course.", quiet]
    echoed = [line.order for line in echo.accepted]
    assert texts(if_ready(view, echo.sheet, echoed=echoed)) == ["If you press Ready: R3 holds its course.", quiet]


@pytest.mark.parametrize("rules", ["high-res+sensors", "standard"])
@pytest.mark.parametrize(("start", "is_near"), [(-15, True), (-40, False)])
def test_a_jump_is_warned_of_while_it_can_be_taken_back(rules, start, is_near):
    ships = ship("R1", "ftl"), ship("R2", at=(2, start), velocity=10), FAR
    battle = play(*ships, until="deploy", rules=rules).battle
    view, sheet = battle.view("red"), battle.write("red", "R1 jump").sheet
    warning = "is set to jump next turn **within 6 mu of R2, which may destroy it**"
    assert (warning in " ".join(outlook(view, sheet)), parting_badly(view, sheet)) == (is_near, ["R1"] * is_near)
    jumped = play(*ships, orders={"1.plot": "R1 jump"}, until="2.plot", rules=rules)
    assert (jumped["R1"].status == "active") == is_near


def test_a_ship_is_warned_of_an_enemys_jump_beside_it():
    game = play(ship("R1"), ship("B1", "ftl", at=(0, 4)), orders={"1.plot": "B1 jump"}, until="1.repair")
    assert "**R1 will be damaged by the jump of the contact B1**, unless more than 6 mu away." in outlook(
        game.battle.view("red"), {}
    )


def test_a_mixed_fleet_is_told_at_deployment_which_ships_can_fight():
    battle, _ = Battle.begin(stock_scenario("convoy").setup, b"seed")
    told = plain(briefing.standing_lines(battle.view("red"), {})[0].text)
    assert told.endswith(
        "3 warships (Rumour, Honest Trader and Lantern), 2 freighters (Millet and Barley) and 2 decoys"
    )
