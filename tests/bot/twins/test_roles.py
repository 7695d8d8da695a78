"""Pairs of missions that differ only in which of Blue's ships has a role."""

import re

from tests.bot.club import menus, shown
from tests.bot.twins.fleets import HERON, LANTERN, scenario, ship


def fleet_file(castor, pollux):
    ships = (
        f'name = "{name}"\nmass = 60\nhull = 12\nthrust = 4\nsystems = ["{system}"]'
        for name, system in (("Castor", castor), ("Pollux", pollux))
    )
    return "\n[[ship]]\n".join(['name = "Twins"', *ships])


async def test_the_flagship_of_a_secret_fleet_and_a_role_that_the_scenario_gives(twins):
    objectives = [
        {"side": "red", "kind": "destroy", "role": ["flagship", "courier"], "percent": 50},
        {"side": "blue", "kind": "exit", "role": "fleet", "edge": "north", "percent": 50},
    ]
    blue = {"blue": {"budget": 600, "zone": [170, 60, 190, 100]}}

    async def story(twin, secret):
        fleet, first, second = secret
        club = twin.club
        given = ship("blue", "Mask", [120, 60], 12, **first), ship("blue", "Veil", [120, 80], 12, **second)
        await club.dm(club.bob, fleet)
        await twin.begin(scenario(LANTERN, HERON, *given, sides=blue, objective=objectives), "turn")
        picker = shown(await club.press(club.bob, "Pick a fleet"))
        (menu,) = menus(picker).values()
        await club.bob.select(picker, [menu.options[0].value], custom_id=menu.custom_id)
        await twin.play(until="1.plot")
        await twin.ask("ann eve", "Mask")

    courier = {"role": "courier"}
    one, other = await twins(
        story, ((fleet_file("screen", "pds"), courier, {}), (fleet_file("pds", "screen"), {}, courier))
    )
    assert re.search(r"Your flagship: B\d+ Castor", one) and re.search(r"Your flagship: B\d+ Pollux", other)
