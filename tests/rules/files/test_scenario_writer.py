import pytest

from rules.basics.rule_choice import RuleChoice
from rules.files.scenario import Scenario, read_scenario
from rules.files.scenario_writer import write_scenario
from rules.files.stock import stock_choices, stock_design, stock_missions, tutorial_scenario

EVERYTHING = r"""
name = 'The "last" \ stand'
about = "Ünïcode, “curly quotes” and # no comment"
rules = "standard"
table = [120.5, 80]
start_velocity = 0
least_sides = 2
options = ["vector", "aces"]
cloud = [{ at = [50, 40.25], radius = 6 }]
asteroid = [{ at = [70, 20], radius = 2.5 }]
sides.green = { budget = 300, zone = [50, 60, 70, 70], briefing = "Wait, then 'strike'." }
sides.red = { budget = 500, zone = [0, 0, 10, 80] }
decoy = [{ side = "blue", signature = 40, count = 2 }]
ship = [
  { side = "blue", design = "Kiln", damage = 7, crew_lost = 2, down = ["drive"], wrecked = ["fc1"], role = "flagship" },
  { side = "blue", design = "Albatross", fighters_lost = { bay1 = 2 }, at = [99, 9], course = 0, velocity = 3 },
  { side = "blue", design = "Shade", cloaked = 2, at = [90, 70], heading = 9, arrives = 3, by = "ftl" },
  { side = "blue", design = "Moray", biomass_spent = 2, armour_lost = 1 },
  { side = "red", design = "Drayhorse", name = "Mule", count = 3, role = "freighter", scales = true },
]
objective = [
  { side = "red", kind = "exit", role = ["the freighters", "flagship"], edge = "east", points = 90 },
  { side = "green", kind = "destroy", ships = ["Shade", "fleet"], percent = 30, secret = true },
  { side = "blue", kind = "hold", at = [60, 40], radius = 12, points = 5 },
]
"""


def rewritten(scenario: Scenario) -> Scenario:
    return read_scenario(write_scenario(scenario), stock_design)


def test_a_written_scenario_reads_back_as_it_was() -> None:
    missions = [mission.scaled(size) for mission in stock_missions().values() for size in (50, 20_000)]
    for scenario in (
        read_scenario(EVERYTHING, stock_design),
        tutorial_scenario(),
        *stock_choices().values(),
        *missions,
    ):
        assert rewritten(scenario) == scenario


@pytest.mark.parametrize("choice", RuleChoice)
def test_it_keeps_the_rules_that_it_was_put_under_and_its_converted_damage(choice: RuleChoice) -> None:
    scenario = read_scenario(EVERYTHING, stock_design).under(choice)
    assert rewritten(scenario).setup == scenario.setup
    assert rewritten(scenario).rules is choice
