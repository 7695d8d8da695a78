"""Budgets, roles and sizes in a scenario file, and the rules that a scenario suits."""

import pytest

from bot.display.text.scores import objective_words
from rules.basics.errors import InputError
from rules.basics.rule_choice import RuleChoice, read_rules
from rules.designs.pricing import points, problems
from rules.designs.resizing import resized
from rules.files.battle_file import read_battle
from rules.files.design_file import MAX_MASS, read_design, write_design
from rules.files.document import parse
from rules.files.scenario import doubts, read_scenario
from rules.files.stock import stock_choices, stock_design, stock_designs, stock_missions, stock_scenario
from rules.self_play import game_seed, simulate, with_drafted_fleets
from tests.examples import check

USUAL = """table = [100, 80]
turns = 5
sides.blue = { budget = 300, zone = [80, 10, 90, 70] }
sides.red = { budget = 200, zone = [10, 10, 20, 70] }
ship = [{ side = "blue", design = "Drayhorse", role = "Freighter", count = 2 }]"""


def mission(changes):
    lines = f"{USUAL}\n{changes}".strip().split("\n")
    return read_scenario("\n".join({line.split()[0]: line for line in lines}.values()), stock_design)


def test_budgets():
    check(
        lambda text: mission(text).budgets,
        """
        turns = 5 → {'red': 200, 'blue': 300}
        sides.blue = {} → {'red': 200}
        sides.red = { budget = "250", zone = [0, 0, 9, 9] } → {'red': 250, 'blue': 300}
        sides.red = { budget = 200 }
            → refused: red has a budget, so its fleet needs a zone, as in zone = [10, 20, 24, 52]
        sides.red = { budget = 49 } → refused: red's budget must be from 50 to 20000 points
        sides.red = { budget = 20001 } → refused: red's budget must be from 50 to 20000 points
        sides.red = { zone = [0, 0, 9, 9] }
            → refused: side red has nothing to fight with; give it a ship or, in a scenario, a budget
        """,
    )
    check(
        lambda _: read_battle(parse(USUAL), stock_design),
        "battle → refused: a battle file lists every ship, and only a scenario may give a side a budget",
    )


def test_a_ships_role_and_scaling():
    check(
        lambda text: mission(f'ship = [{{ side = "red", design = "Wren", {text} }}]').setup.pieces[0].roles,
        """
        role = " The  Mail boat" → ('mail boat',)
        role = " " → refused: ship 1: a role has 1 to 30 letters, as in role = "freighter"
        role = "fleet" → refused: ship 1: the role "fleet" means the ships that a player brings; give this one another
        role = "flagships", count = 2 → refused: red has more than one flagship
        scales = true, damage = 1 → refused: ship "Wren": a ship that scales cannot start damaged
        """,
    )


def test_the_roles_that_an_objective_may_name():
    check(
        lambda text: objective_words(mission(f"objective = [{{ {text} }}]").setup.objectives[0]),
        """
        side = "red", kind = "destroy", role = "The Freighters", points = 9 → destroy the enemy freighters: 9 each
        side = "red", kind = "destroy", ships = "flagship", points = 9 → destroy the enemy flagship: 9 points
        side = "blue", kind = "survive", ships = ["drayhorse", "the fleet"], percent = 9
            → keep Drayhorse and the fleet in action to the end: 9% of each ship's price
        side = "red", kind = "survive", role = "freighters", points = 9
            → refused: objective 1: no ship of red's has the role "freighters"; name flagship or fleet
        side = "red", kind = "destroy", role = "tanker", points = 9
            → refused: objective 1: no enemy ship of red's has the role "tanker"; name freighter, flagship or fleet
        side = "red", kind = "destroy", role = "fleet", points = 9
            → refused: objective 1: a fleet may have any number of ships, so score it by their price: write
              percent = 50 in place of points
        side = "red", kind = "destroy", role = "fleet", points = 9, percent = 9
            → refused: objective 1: give points or percent, not both
        side = "red", kind = "destroy", role = "flagship"
            → refused: objective 1: destroy needs points, as in points = 100
        side = "red", kind = "hold", at = [9, 9], radius = 3, percent = 9
            → refused: objective 1: hold takes only at and radius, not percent
        """,
    )


def test_an_objective_about_the_roles_of_an_empty_seat_is_dropped():
    three = mission(
        "sides.green = { budget = 100, zone = [40, 0, 50, 9] }\n"
        'objective = [{ side = "red", kind = "destroy", role = ["freighters", "flagship"], points = 9 },'
        ' { side = "green", kind = "destroy", role = "freighters", points = 9 }]'
    )
    assert [one.roles for one in three.for_sides(["red", "green"]).objectives] == [("flagship",)]


@pytest.mark.parametrize("size", [150, 333, 1000, 5000, 10_000])
def test_a_stock_mission_keeps_its_proportions_at_any_size(size):
    for usual in stock_missions().values():
        scaled, ratio = usual.scaled(size), size / usual.size
        assert scaled.budgets == {side: round(budget * ratio) for side, budget in usual.budgets.items()}
        for old, new in zip(usual.setup.objectives, scaled.setup.objectives, strict=True):
            assert new.points == (old.points if old.by_price else pytest.approx(old.points * ratio, abs=2.5))
        for old, new in zip(usual.setup.pieces, scaled.setup.pieces, strict=True):
            assert points(new.design) == pytest.approx(points(old.design) * (ratio if old.scales else 1), rel=0.2)
            assert not problems(new.design) and new.design.thrust == old.design.thrust
        assert not doubts(scaled.setup)


def test_only_a_ship_that_scales_is_rebuilt():
    assert mission("").scaled(3000).setup.pieces == mission("").setup.pieces


def test_ships_that_scale_stay_legal_and_within_a_scenarios_limits():
    for design in stock_designs().values():
        for ratio in (0.1, 3):
            rebuilt = resized(design, ratio, MAX_MASS)
            assert not problems(rebuilt) and read_design(parse(write_design(rebuilt))) == rebuilt
    ships = ", ".join(
        f'{{ side = "{side}", design = "Lantern", count = 20, scales = true }}' for side in ("red", "blue")
    )
    horde = mission(f"ship = [{ships}]")
    with pytest.raises(InputError, match="TOO_MANY"):
        horde.scaled(6000)


@pytest.mark.parametrize(("name", "choice"), list(zip(stock_missions(), [*RuleChoice] * 2, strict=False)))
def test_captains_play_a_mission_with_drafted_fleets(name, choice):
    seed = game_seed(name, 0)
    setup = with_drafted_fleets(stock_scenario(name).scaled(150).under(choice).setup, seed)
    assert not simulate(setup, seed, {}).refused


def test_the_rules_that_a_scenario_is_played_under():
    def rules(text):
        name, asked, default = text.split()
        return stock_scenario(name).rules_for(None if asked == "-" else read_rules(asked), read_rules(default)).value

    check(
        rules,
        """
        duel - standard → standard
        escort high-res standard → high-res
        recon - standard → standard+sensors
        recon - high-res → high-res+sensors
        convoy standard both
            → refused: The Tallow convoy is about telling one ship from another, so it needs sensors. Play it under
              the rules high-res+sensors or standard+sensors.
        """,
    )
    choosy = [key for key, one in stock_choices().items() if one.suited != list(RuleChoice)]
    assert choosy == ["convoy", "hunt", "nebula", "station", "recon", "relief"]
    own = mission('rules = "standard"\ndecoy = [{ side = "red", signature = 30 }]')
    assert own.suited == list(RuleChoice) and own.rules_for(None, RuleChoice.HIGH_RES) is RuleChoice.STANDARD
