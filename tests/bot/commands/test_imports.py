"""What a player is told about an import, by command and by DM."""

import json

from tests.bot.club import said
from tests.rules.files.test_outside_fields import BUILT, IN_A_FLEET, MANAGED
from tests.rules.files.test_panels_and_sheets import PANEL, SHEET


async def imported(club, **options):
    return said(await club.ann.slash(club.channel, "fleet import", **options))


async def test_a_campaign_fleet_comes_with_its_damage_and_names_what_stays_out(club):
    ships = [IN_A_FLEET | {"damage": {"hull": 2}}, IN_A_FLEET | {"name": "Shem", "status": "destroyed"}]
    fleet = {"name": "Flood", "ships": ships, "dummy_bogeys": 1}
    file = json.dumps({"fleet": fleet, "designs": [MANAGED | {"ruleset": "ftcd"}]}).encode()
    answer = await imported(club, file=("flood.FTFleet", file))
    for words in (
        "Fleet Flood: 1 of its 2 ships (1 damaged)",
        "Shem is not imported: was destroyed in its campaign.",
        "Ark was built under Cross Dimensions",
        "dummy bogeys are left out",
    ):
        assert words in answer
    shown = said(await club.ann.slash(club.channel, "fleet show", name="Flood"))
    assert "hull 36 of 40" in shown and "Named Noah" in shown


async def test_a_refusal_and_another_price_are_pointed_out(club):
    refused = await imported(club, text=json.dumps(MANAGED | {"stealth_hull": 1}))
    assert refused.startswith("Nothing was imported.\nArk is not imported: has a stealth hull")
    assert "Heron costs 223 points here, not the 1 stated." in await imported(club, text=json.dumps(BUILT))


async def test_typed_designs_and_then_a_list_of_them_are_read_from_dms(club):
    assert "GANNET costs 421 points here, not the 403 stated" in await club.dm(club.ann, PANEL)
    assert "Whelk · " in await club.dm(club.ann, SHEET)
    answer = await club.dm(club.ann, "Odd company\n1x Gannet\n2x Whelk\n1x Wren “Ann’s Own”\n1x Wern")
    assert "Fleet Odd company: 4 of its 5 ships, 836 points" in answer
    assert 'Not imported: there is no design called "Wern"; did you mean Wren?' in answer
    assert "Named Ann’s Own" in said(await club.ann.slash(club.channel, "fleet show", name="Odd company"))
    assert "no design called" in await club.dm(club.bob, "2x Whelk")


async def test_a_file_saved_on_a_phone_keeps_the_quotes_in_its_names(club):
    file = 'name = “Ann’s “best””\nmass = 10\nhull = 3\nthrust = 2\nsystems = [“ftl”, "pds”]'.encode()
    assert "Ann’s “best” · " in await imported(club, file=("ship.toml", file))


async def test_an_import_says_what_cannot_fight_or_cannot_act(club):
    assert "It cannot aim without a cortex." in await imported(club, text=SHEET.replace("1 Cortex node", ""))
    assert "points · illegal." in await imported(club, text="Pair\n\n2x " + SHEET.replace("Mass 60", "Mass 20"))
