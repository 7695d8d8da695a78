"""Objectives that name roles, and the fleets that fill them."""

from msgspec.structs import replace

from bot.display.text import scores
from bot.display.text.markup import plain
from rules.battle import Battle
from rules.designs.pricing import points
from rules.files.scenario import read_scenario
from rules.files.stock import stock_design
from rules.pickup import with_fleets
from rules.referee.objective_fog import progress
from rules.views.objectives import known_roles
from rules.views.view import LIFTED, PUBLIC

LANCER, LANTERN, WREN = map(stock_design, ("Lancer", "Lantern", "Wren"))
KILL_THE_FLAGSHIP = 'side = "red", kind = "destroy", role = "flagship", points = 90'


def begun(objective, blue, ships="", red=(WREN,), rules="both", blue_zone="[180, 10, 190, 50]"):
    """Once both sides have deployed, far apart."""
    text = f"""
    table = [200, 60]
    rules = "{rules}"
    start_velocity = 6
    sides.red = {{ budget = 900, zone = [10, 10, 20, 50] }}
    sides.blue = {{ budget = 900, zone = {blue_zone} }}
    objective = [{{ {objective} }}]
    ship = [{ships}]
    """
    setup = with_fleets(read_scenario(text, stock_design).setup, {"red": list(red), "blue": list(blue)})
    battle, _ = Battle.begin(setup, b"seed")
    battle.resolve(), battle.resolve()
    return battle


def named(battle):
    return [battle.state.ships[track] for track in progress(battle.state, LIFTED)[0].tracks]


def test_the_flagship_is_the_dearest_ship_and_of_two_alike_only_the_first():
    worn = LANTERN.with_wear(replace(LANTERN.wear, damage=3))
    [flagship] = named(begun(KILL_THE_FLAGSHIP, [LANCER, worn, LANTERN, replace(WREN, name="Lantern")]))
    assert (flagship.design.mass, flagship.damage) == (LANTERN.mass, 3)


def test_a_flagship_that_the_scenario_gives_is_the_only_one():
    given = '{ side = "blue", design = "Wren", role = "The Flagship" }'
    assert [ship.name for ship in named(begun(KILL_THE_FLAGSHIP, [LANTERN], given))] == ["Wren"]


def test_a_player_cannot_score_by_naming_a_ship_after_one_of_the_scenarios():
    objective = 'side = "blue", kind = "survive", ships = ["Barley"], points = 90'
    given = '{ side = "blue", design = "Drayhorse", name = "Barley" }'
    assert [ship.design.mass for ship in named(begun(objective, [replace(WREN, name="Barley")], given))] == [50]


def test_the_fleet_scores_by_the_price_of_each_ship_that_was_brought():
    objective = 'side = "blue", kind = "exit", role = "the fleet", edge = "east", percent = 50'
    given = '{ side = "blue", design = "Drayhorse", at = [199, 58], heading = 3, velocity = 9 }'
    battle = begun(objective, [LANCER, LANTERN], given, blue_zone="[197, 10, 199, 50]")
    for ship in battle.state.ships.values():
        if ship.side == "blue":
            ship.motion = replace(ship.motion, heading=3)
    while not battle.state.result:
        battle.resolve()
    earned = round(points(LANCER) / 2) + round(points(LANTERN) / 2)
    assert battle.state.result.scores == {"red": points(stock_design("Drayhorse")) / 2, "blue": earned}
    [item] = scores.objective_items(battle.view("blue").objectives[0], 0)
    assert item == (earned, "get the fleet off the east edge (2 ships at 50% of their price)")


def test_a_role_is_known_only_with_the_ship_and_the_objective():
    far = begun(KILL_THE_FLAGSHIP, [LANCER, LANTERN])
    [flagship] = named(far)
    assert known_roles(far.view("red")) == known_roles(far.view(PUBLIC)) == {}
    assert plain("".join(scores.role_lines(far.view("blue")))) == f"Your flagship: {flagship.id} Lantern."

    plain_view = begun(KILL_THE_FLAGSHIP + ", secret = true", [LANCER, LANTERN], rules="high-res")
    assert list(known_roles(plain_view.view("red")).values()) == ["flagship"]
    assert known_roles(plain_view.view("blue")) == known_roles(plain_view.view(PUBLIC)) == {}
