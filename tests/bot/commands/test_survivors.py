from rules.files.fleet_file import read_fleets
from tests.bot.club import said, shown
from tests.rules.campaign.test_survivors import KITE

WORN = f'name = "Veterans"\n[[ship]]\n{KITE}damage = 7\ndown = ["sml1"]\nfighters_lost = {{ bay1 = 2 }}\n'
WORDS = "hull 13 of 20 · crew 4 of 5 · the salvo launcher down · 2 fighters lost"


async def file_in(result):
    return (await shown(result).attachments[0].read()).decode()


async def begin_with(club, fleet):
    await club.ann.slash(club.channel, "battle new", points=300, computer=True)
    picker = shown(await club.press(club.ann, "Pick a fleet"))
    await club.choose(club.ann, picker, "One of your fleets", fleet)


async def test_damage_goes_from_a_file_through_a_battle_and_the_library_into_the_next(club):
    assert "1 ship (1 damaged)" in await club.dm(club.ann, WORN)
    await begin_with(club, "Veterans")
    assert "is not over yet" in await club.ask(club.ann, "battle survivors")
    await club.ann.click(shown(await club.slash(club.ann, "battle concede")), label="Concede")

    assert "You did not play in battle 1" in await club.ask(club.bob, "battle survivors")
    exported = await club.slash(club.ann, "battle survivors")
    assert f"Kite: {WORDS}" in said(exported)
    assert "Kite" not in club.public_text()
    await club.ann.click(shown(exported), label="Save to my library")
    assert WORDS in await club.ask(club.ann, "fleet show", name="Survivors of battle 1")
    kept = await file_in(await club.slash(club.ann, "fleet export", name="Survivors"))
    assert read_fleets(kept)[0].ships[0].design == read_fleets(await file_in(exported))[0].ships[0].design
    assert "damage" not in await file_in(await club.slash(club.ann, "fleet export", name="Kite"))

    await begin_with(club, "Survivors")
    (kite,) = await club.ships("red", battle=2)
    assert (kite.hull, kite.down, kite.design.carried) == (13, ["sml1"], None)


async def test_a_shared_fleet_is_copied_with_its_damage_and_its_design_without(club):
    manager = club.add_manager()
    await club.dm(manager, WORN)
    await manager.slash(club.channel, "fleet share", name="Veterans")
    assert WORDS in said(await club.bob.slash(club.channel, "fleet copy", name="Veterans"))
    assert "damage" not in await file_in(await club.bob.slash(club.channel, "fleet export", name="Kite"))
