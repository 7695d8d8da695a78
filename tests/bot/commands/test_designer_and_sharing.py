import json

from sqlalchemy import select

from bot.shipyard import cards
from bot.storage.schema import libraries, server_libraries
from rules.basics.rule_set import STANDARD
from rules.designs.design import Design
from rules.files.fleet_file import read_fleets
from tests.bot.club import box_text, labels, menus, said, shown, words
from tests.fixtures import FIXTURES

FLEET = (FIXTURES / "fleet.toml").read_bytes()


class Screen:
    """A panel that is followed as it redraws itself."""

    def __init__(self, club, member, result):
        self.club, self.member, self.message = club, member, shown(result)

    @property
    def text(self):
        self.message = self.club.again(self.member, self.message)
        assert self.message.flags.components_v2
        return words(self.message)

    async def tap(self, *buttons):
        for label in buttons:
            await self.member.click(self.message, label=label)
            text = self.text
        return text

    async def choose(self, prompt, option):
        self.message = await self.club.choose(self.member, self.message, prompt, option)
        return self.text

    async def name(self, button, name):
        box = await self.member.click(self.message, label=button)
        return await self.member.submit_modal(box, {"text": name})

    async def name_ship(self, ship, name):
        menu = menus(self.message)["Name a ship"]
        value = next(option.value for option in menu.options if option.label == ship)
        box = await self.member.select(self.message, [value], custom_id=menu.custom_id)
        await self.member.submit_modal(box, {"text": name})
        return self.text


async def screen(club, member, command, /, **options):
    if not club.channel.threads:
        await club.ann.slash(club.channel, "battle new", points=400)
    return Screen(club, member, await club.slash(member, f"fleet {command}", **options))


async def ask(club, member, command, /, **options):
    return said(await member.slash(club.channel, f"fleet {command}", **options))


async def ships(club, name):
    file = shown(await club.ann.slash(club.channel, "fleet export", name=name)).attachments[0]
    return [ship.design for ship in read_fleets((await file.read()).decode())[0].ships]


async def test_a_ship_is_designed_by_tapping_across_a_restart(club):
    yard = await screen(club, club.ann, "new")
    assert "**15 mass left** of 40 · **92 points**" in yard.text
    await yard.name("Name", "**Pike** @everyone")
    assert r"\*\*Pike\*\*" in yard.text
    await yard.tap("Mass, hull, armour, thrust")
    await yard.choose("Jump", "Mass 60")
    await yard.tap("Advanced drive", "Done")
    await yard.choose("Add a system", "Guns")
    await yard.choose("Choose from", "Beam-3")
    await club.restart()
    await yard.choose("How many", "3 arcs")
    await yard.choose("Which way", "F FS AS")
    assert "2 x Beam-3, F FS AS" in await yard.tap("One more", "One more", "Remove one")

    yard = await screen(club, club.ann, "list")
    await yard.choose("Carry on", "Pike")
    assert "Saved to your library" in await yard.tap("Save")
    [pike] = await ships(club, "**Pike")
    assert (pike.mass, pike.advanced, [beam.arcs for beam in pike.fitted("beam")]) == (
        60,
        True,
        [("F", "FS", "AS")] * 2,
    )
    assert "Not saved yet" not in await ask(club, club.ann, "list")


async def test_an_opened_design_is_changed_in_its_fleets_and_navy_or_saved_as_a_copy(club):
    await ask(club, club.ann, "import", file=("f.toml", FLEET))
    yard = await screen(club, club.ann, "new", design="Doorward")
    assert "already have a Doorward" in await yard.tap("Save as a copy")
    yard = await screen(club, club.ann, "show", name="Doorward")
    await yard.tap("Change")
    await yard.name("Name", "etoile")
    assert "already have a design" in said(await club.ann.click(club.again(club.ann, yard.message), label="Save"))
    await yard.name("Name", "Warden")
    assert "Harbour watch" in await yard.tap("Save")
    assert [ship.name for ship in await ships(club, "Harbour")] == ["Warden", "Étoile"]
    await yard.tap("Shipyard")
    assert "Warden" in await yard.choose("Browse", "Harbour watch")
    assert "Uses" in await yard.choose("Look at", "Étoile")
    assert "Étoile (2)" in await yard.tap("Copy")


async def test_unsaved_work_is_discarded_only_after_a_question(club):
    yard = await screen(club, club.ann, "new", design="Lancer")
    await yard.name("Name", "Mine")
    assert "Discard your unsaved work" in await yard.tap("Discard")
    assert "Mine" in await yard.tap("Keep working")
    await yard.tap("Discard", "Discard")
    assert "Mine" not in await ask(club, club.ann, "list")


async def test_a_saved_fleet_is_changed_and_renamed_and_its_named_ships_fight(club):
    yard = await screen(club, club.ann, "build", name="Patrol")
    for ship in ("Lancer", "Wren"):
        await yard.choose("Add", ship)
    await yard.tap("Another Wren")
    assert "Named Jenny" in await yard.name_ship("Wren", "Jenny")
    await yard.tap("Save", "Change")
    await yard.choose("Remove", "Lancer")
    assert len(await ships(club, "Patrol")) == 3
    await yard.tap("Save")
    await yard.name("Rename", "Picket")
    assert "Picket" in yard.text
    assert "nothing called" in await ask(club, club.ann, "show", name="Patrol")
    await club.slash(club.bob, "battle join")
    await club.choose(club.ann, shown(await club.press(club.ann, "Pick a fleet")), "One of", "Picket")
    await club.bob.click(shown(await club.press(club.bob, "Pick a fleet")), label="Pick for me")
    assert sorted(ship.name for ship in await club.ships("red")) == ["Jenny", "Wren"]


async def test_a_design_is_renamed_on_its_card_and_its_fleets_and_unsaved_changes_follow(club):
    for name in ("Pike", "Perch"):
        await ask(club, club.ann, "copy", name="Lancer", called=name)
    fleet = await screen(club, club.ann, "build", name="Shoal")
    await fleet.choose("Add", "Pike")
    await fleet.tap("Save")
    unsaved = await screen(club, club.ann, "show", name="Pike")
    await unsaved.tap("Change", "Mass, hull, armour, thrust", "+10", "Done")
    yard = await screen(club, club.ann, "show", name="Pike")
    assert "already have a design" in said(await yard.name("Rename", "perch"))
    yard = await screen(club, club.ann, "show", name="Pike")
    await yard.name("Rename", "Zander")
    assert "It has changed in **Shoal** too" in yard.text
    assert "Zander" in await ask(club, club.ann, "show", name="Shoal")
    assert "Zander" in await unsaved.tap("Save")
    listing = await ask(club, club.ann, "list")
    assert "Pike" not in listing and listing.count("Zander") == 1


def test_a_card_says_why_a_battle_shows_more_boxes():
    design = Design("Pike", mass=60, hull=17, thrust=4, armour=(4,))
    assert "in battle, hull 17 is 34 boxes and armour 4 is 8." in cards.design_sheet(design).text
    assert "in battle" not in cards.design_sheet(design.under(STANDARD)).text


async def test_many_navies_are_paged_in_the_list_and_the_builder(club):
    navies = [
        {"name": f"Navy {n}", "ships": [{"name": f"Ship {n}", "mass": 10, "hull": 3, "thrust": 2}]} for n in range(30)
    ]
    await ask(club, club.ann, "import", file=("f.json", json.dumps(navies).encode()))
    for command, prompt in (("list", "Browse"), ("build", "Choose from")):
        yard = await screen(club, club.ann, command)
        await yard.choose(prompt, "More")
        await yard.choose(prompt, "Navy 29")
        assert any("Ship 29" in option.label for menu in menus(yard.message).values() for option in menu.options)


async def test_a_slip_in_the_import_box_comes_back(club):
    box = await club.ann.slash(club.channel, "fleet import")
    refusal = shown(await club.ann.submit_modal(box, {"text": "mass = = 3"}))
    assert box_text(await club.ann.click(refusal, label="Fix it")) == "mass = = 3"


async def test_a_text_comes_back_when_only_some_of_its_ships_are_imported(club):
    box, text = await club.ann.slash(club.channel, "fleet import"), FLEET.decode().replace("torpedo F", "torpedo Q")
    answer = await club.ann.submit_modal(box, {"text": text})
    assert "Imported 1 design" in said(answer)
    assert "torpedo Q" in box_text(await club.ann.click(shown(answer), label="Fix it"))


async def shared_fleet(club):
    manager = club.add_manager()
    await ask(club, manager, "import", file=("f.toml", FLEET))
    await ask(club, manager, "copy", name="Wren", called="Secret")
    assert "Shared Harbour watch" in await ask(club, manager, "share", name="Harbour")
    return manager


async def test_what_a_manager_shares_is_browsed_copied_and_fielded_by_anyone_there(club):
    manager = await shared_fleet(club)
    yard = await screen(club, club.ann, "list")
    await yard.choose("Browse", "This server's fleets")
    await yard.choose("Look at", "Harbour")
    assert "Delete" not in labels(yard.message)
    await yard.tap("Copy to my library")
    await club.slash(club.bob, "battle join")
    await club.choose(club.bob, shown(await club.press(club.bob, "Pick a fleet")), "A fleet that this", "Harbour")
    assert "Withdrew" in await ask(club, manager, "withdraw", name="Harbour")
    assert "shares nothing" in await ask(club, manager, "withdraw", name="Harbour")
    assert "nothing called" in await ask(club, club.bob, "show", name="Harbour")
    assert [ship.name for ship in (await club.match()).fleets["blue"]] == ["Doorward", "Étoile"]
    assert "Harbour watch (2 designs)" in await ask(club, club.ann, "list")


async def test_only_managers_share_and_nothing_else_gets_out(club):
    manager = await shared_fleet(club)
    for command in ("share", "withdraw"):
        assert "Manage Server" in await ask(club, club.ann, command, name="Harbour")
    assert "nothing called" in await ask(club, club.ann, "show", name="Secret")
    assert "nothing called" in await ask(club, club.ann, "delete", name="Harbour")
    assert "belongs to a server" in said(await manager.user.slash("fleet share", name="Secret"))
    other = club.env.create_guild("Other")
    answer = await other.add_member(club.ann.user).slash(other.create_text_channel("c"), "fleet show", name="Harbour")
    assert "nothing called" in said(answer)

    await ask(club, club.ann, "copy", name="Wren")
    database = club.services.database
    assert b"Harbour" not in await database.value(select(libraries.c.body).where(libraries.c.user_id == club.ann.id))
    [row] = await database.rows(select(server_libraries))
    assert str(manager.id) not in str(row)
    assert b"Secret" not in row.body


async def test_a_shared_library_outlives_a_restart(club):
    await shared_fleet(club)
    await club.restart()
    assert "This server shares 1 fleet" in await ask(club, club.ann, "list")
