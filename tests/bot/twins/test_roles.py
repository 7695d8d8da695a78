"""Pairs of missions that differ only in which of Blue's ships has a role."""

from functools import partial

from bot.matches.actions import lobby
from rules.files.design_file import read_design
from tests.bot.twins.fleets import HERON, LANTERN, scenario, ship


def design(name, *systems):
    return read_design({"name": name, "mass": 60, "hull": 12, "thrust": 4, "systems": systems})


async def test_the_flagship_of_a_secret_fleet_and_a_role_that_the_scenario_gives(twins):
    objectives = [
        {"side": "red", "kind": "destroy", "role": ["flagship", "courier"], "percent": 50},
        {"side": "blue", "kind": "exit", "role": "fleet", "edge": "north", "percent": 50},
    ]
    blue = {"blue": {"budget": 600, "zone": [170, 60, 190, 100]}}

    async def story(twin, secret):
        fleet, first, second = secret
        given = ship("blue", "Mask", [120, 60], 12, **first), ship("blue", "Veil", [120, 80], 12, **second)
        await twin.begin(scenario(LANTERN, HERON, *given, sides=blue, objective=objectives), "turn")
        await twin.club.services.battles.act(1, partial(lobby.choose_fleet, user=twin.club.bob.id, designs=fleet))
        await twin.play(until="1.plot")
        await twin.ask("ann", "Mask")

    courier = {"role": "courier"}
    one = ([design("Castor", "screen"), design("Pollux")], courier, {})
    other = ([design("Castor"), design("Pollux", "screen", "pds")], {}, courier)
    first, second = await twins(story, (one, other))
    assert "Castor** (flagship)" in first and "Pollux** (flagship)" in second
