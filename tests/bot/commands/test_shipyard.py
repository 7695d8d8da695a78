import json

import pytest

from rules.basics.rule_choice import RuleChoice
from rules.designs import pricing
from rules.files.fleet_file import read_fleets
from rules.files.stock import stock_design
from tests.bot.club import box_text, menus, said, shown, words
from tests.fixtures import FIXTURES

FLEET = (FIXTURES / "fleet.toml").read_bytes()
BUILDER = json.loads((FIXTURES / "shipbuilder.json").read_text())


async def fleet(club, member, command, /, **options):
    return await member.slash(club.channel, f"fleet {command}", **options)


async def test_one_fleet_is_imported_another_built_and_both_fight(club):
    assert "Harbour watch" in said(await fleet(club, club.ann, "import", file=("f.toml", b"\xef\xbb\xbf" + FLEET)))
    await club.ann.slash(
        club.channel, "battle new", points=250, table="72 x 48", velocity="4", turns=3, decoy_endurance=True
    )
    for term in ("250 points", "72 x 48", "speed 4", "3 turns", "No cloaks; decoys run out", "fighter costs 2 extra"):
        assert term in club.public_text()
    await club.slash(club.bob, "battle join")
    await club.choose(club.ann, shown(await club.press(club.ann, "Pick a fleet")), "One of", "Harbour")

    panel = shown(await club.press(club.bob, "Pick a fleet"))
    await club.bob.click(panel, label="Build a fleet")
    panel = club.again(club.bob, panel)
    for prompt, choice in (
        ("Add", "Lancer"),
        ("Add", "Wren"),
        ("Remove", "Wren"),
        ("Choose", "Cinder"),
        ("Add", "Flint"),
    ):
        panel = await club.choose(club.bob, panel, prompt, choice)
    assert "**211** of 250" in words(panel)
    assert not any(prompt.startswith("Add") for prompt in menus(panel))
    await club.restart()
    await club.bob.click(panel, label="Fight with this fleet")

    assert not any(word in club.public_text() for word in ("Lancer", "Doorward", "211", "205"))
    await club.ann.click(shown(await club.slash(club.ann, "fleet delete", name="doorward")), label="Delete")
    await club.play()
    assert all(f"**{name}**" in club.posts()[-1].content for name in ("Doorward", "Étoile", "Lancer", "Flint"))


async def test_the_computer_and_a_player_in_a_hurry_get_legal_fleets(club):
    await club.ann.slash(club.channel, "battle new", points=500, sides=3, computer=True)
    await club.ann.click(shown(await club.press(club.ann, "Pick a fleet")), label="Pick for me")
    assert len((await club.match()).battle.state.sides) == 3


async def test_a_library_is_private_and_an_import_never_overwrites(club):
    await club.dm(club.ann, "", attachments=[("f.toml", FLEET)])
    await club.dm(club.ann, f"```toml\n{FLEET.decode()}```")
    await club.dm(club.ann, FLEET.decode().replace("hull = 6", "hull = 5").replace('"ftl"', "“ftl”"))
    assert "Harbour watch (3 designs)" in said(await fleet(club, club.ann, "list"))
    assert "65 points" in said(await fleet(club, club.ann, "show", name="Étoile (2)"))
    assert "nothing called" in said(await fleet(club, club.bob, "show", name="Doorward"))
    assert await club.bob.autocomplete(club.channel, "fleet show", "name", "door") == []


async def test_an_overweight_import_is_refitted_with_one_tap(club):
    heavy = BUILDER | {"systems": [*BUILDER["systems"], {"name": "sensors", "advanced": True}]}
    answer = await fleet(club, club.ann, "import", text=json.dumps(heavy))
    assert "superior sensors 6" in said(answer)
    assert "refitted: mass 66" in said(await club.ann.click(shown(answer), label="Refit 1 ship"))
    display = await fleet(club, club.ann, "show", name="her")
    assert "Illegal" not in said(display)
    assert shown(display).attachments[0].filename == "ship.png"


async def test_edit_and_export(club):
    await fleet(club, club.ann, "import", file=("f.toml", FLEET))
    box = await fleet(club, club.ann, "edit", name="etoile")
    broken = await club.ann.submit_modal(box, {"text": box_text(box).replace("torpedo F", "torpedo Q")})
    assert "Not saved" in said(broken)
    await club.restart()
    box = await club.ann.click(shown(broken), label="Fix it")
    assert "torpedo Q" in box_text(box)
    await club.ann.submit_modal(box, {"text": box_text(box).replace("hull = 6", "hull = 4").replace(" Q", " F")})
    assert "since been saved" in said(await club.ann.click(shown(broken), label="Fix it"))
    exported = await shown(await fleet(club, club.ann, "export", name="harbour")).attachments[0].read()
    assert [ship.design.hull for ship in read_fleets(exported.decode())[0].ships] == [13, 4]


async def test_bad_files_are_refused_with_their_cause(club):
    assert "larger than 1 MB" in said(await fleet(club, club.ann, "import", file=("f.json", b" " * 1_000_001)))
    assert "UTF-8" in await club.dm(club.ann, "", attachments=[("photo.png", b"\x89PNG\xff")])
    loaded = b'table = [72, 48]\nseed = 1\nship = [{side = "red", design = "Wren"}, {side = "blue", design = "Wren"}]'
    assert "may not hold seed" in said(await club.ann.slash(club.channel, "battle new", file=("s.toml", loaded)))
    assert not club.channel.threads


async def edit(club, name, old, new):
    box = await fleet(club, club.ann, "edit", name=name)
    return await club.ann.submit_modal(box, {"text": box_text(box).replace(old, new)})


async def build(club, *ships, **options):
    """In a lobby's thread, where the club can follow a panel."""
    if not club.channel.threads:
        await club.ann.slash(club.channel, "battle new", points=250)
    panel = shown(await club.slash(club.ann, "fleet build", **options))
    for ship in ships:
        panel = await club.choose(club.ann, panel, "Add", ship)
    return panel


async def tap(club, panel, label):
    await club.ann.click(panel, label=label)
    return words(club.again(club.ann, panel))


async def exported(club, name):
    return await shown(await fleet(club, club.ann, "export", name=name)).attachments[0].read()


async def hulls(club, name):
    return [ship.design.hull for ship in read_fleets((await exported(club, name)).decode())[0].ships]


async def offered(club, command, typed):
    return await club.ann.autocomplete(club.channel, f"fleet {command}", "name", typed)


def overweight(name):
    return f'name = "{name}"\nmass = 10\nhull = 9\nthrust = 4'


async def test_a_new_name_saves_a_copy_and_the_same_name_says_which_fleets_changed(club):
    await fleet(club, club.ann, "import", file=("f.toml", FLEET))
    answer = await edit(club, "Doorward", 'ward"\nmass = 40\nhull = 13', 'ward II"\nmass = 40\nhull = 12')
    assert "Doorward and your fleets are as they were" in said(answer)
    assert [await hulls(club, name) for name in ("Doorward", "Doorward II", "Harbour")] == [[13], [12], [13, 6]]
    assert "this one is Étoile (2)" in said(await edit(club, "Doorward", "Doorward", "Étoile"))
    assert "changed in Harbour watch too" in said(await edit(club, "Doorward", "hull = 13", "hull = 11"))


async def test_a_stock_design_and_its_twin_in_the_library_are_edited_apart(club):
    hull = stock_design("Lancer").hull
    await tap(club, await build(club, "Lancer", name="Patrol"), "Save")
    await edit(club, "Lancer", "", "")
    mine, stock = [choice["value"] for choice in await offered(club, "edit", "Lancer")]
    assert "Saved Lancer (2)" in said(await edit(club, stock, f"hull = {hull}", f"hull = {hull - 1}"))
    assert [await hulls(club, name) for name in (mine, "Patrol")] == [[hull], [hull]]
    assert "keep the catalogue's Lancer" in said(await edit(club, mine, f"hull = {hull}", f"hull = {hull - 2}"))
    assert [await hulls(club, name) for name in ("Lancer", "Patrol")] == [[hull - 2], [hull]]


async def test_a_design_comes_back_from_its_box_unchanged(club):
    systems = ["beam-3 FP F FS AS A", "beam-4 FP F FS AS A"] * 100
    design = {"name": "Ark: “Hope”, late", "mass": 1000, "hull": 100, "thrust": 0, "systems": systems}
    await fleet(club, club.ann, "import", file=("f.json", json.dumps(design).encode()))
    before = await exported(club, "Ark")
    box = await fleet(club, club.ann, "edit", name="Ark")
    fields = {row["component"]["custom_id"]: row["component"]["value"] for row in box.modal["components"]}
    assert len(fields) > 1
    assert "Saved Ark" in said(await club.ann.submit_modal(box, fields))
    assert await exported(club, "Ark") == before


async def test_each_refit_button_refits_only_its_own_ships(club):
    first = shown(await fleet(club, club.ann, "import", text=overweight("Ash")))
    second = shown(await fleet(club, club.ann, "import", text=overweight("Elm")))
    assert "Elm is refitted" in said(await club.ann.click(second, label="Refit 1 ship"))
    assert "Ash (illegal)" in said(await fleet(club, club.ann, "list"))
    assert "already" in said(await club.ann.click(second, label="Refit 1 ship"))
    assert "Ash is refitted" in said(await club.ann.click(first, label="Refit 1 ship"))


async def test_opening_another_builder_leaves_the_first_as_it_was(club):
    panel = await build(club, "Lancer", name="Slow work", points=900)
    await club.ann.click(shown(await club.press(club.ann, "Pick a fleet")), label="Build a fleet")
    await club.choose(club.ann, panel, "Add", "Wren")
    assert "Not saved yet: Slow work (2 ships)" in said(await fleet(club, club.ann, "list"))
    again = await build(club, name="slow work")
    assert all(part in words(again) for part in ("1 x Lancer", "1 x Wren", "of 900 points"))


async def test_the_same_ships_are_saved_under_each_name(club):
    for name in ("Home guard", "Home"):
        assert f"**{name}** ·" in await tap(club, await build(club, "Wren", name=name), "Save")
    assert len(await offered(club, "delete", "home")) == 2


async def test_an_exported_design_comes_back_as_that_design_alone(club):
    await fleet(club, club.ann, "import", file=("f.toml", FLEET))
    file = await exported(club, "Doorward")
    for saved in (file, b'name = "Doorward"\n[[ship]]\n' + file):
        await fleet(club, club.ann, "import", file=("d.toml", saved))
    assert [choice["name"] for choice in await offered(club, "delete", "door")] == ["Doorward · 138 points"]


async def test_a_pasted_fleet_of_one_ship_keeps_its_name(club):
    box = await fleet(club, club.ann, "import")
    answer = await club.ann.submit_modal(box, {"text": f'name = "Alone"\n[[ship]]\n{overweight("Ash")}'})
    assert "Fleet Alone: 1 ship" in said(answer)


async def test_a_long_name_is_cut_and_the_file_is_imported(club):
    file = FLEET.replace(b"Doorward", b"The Harbour Trust Guard Ship Doorward of the Narrows")
    answer = said(await fleet(club, club.ann, "import", file=("f.toml", file)))
    assert "Imported 2 designs" in answer
    assert "cut to The Harbour Trust Guard Ship Doorward of." in answer


async def test_every_label_that_is_offered_means_what_its_value_does(club):
    await fleet(club, club.ann, "import", file=("f.toml", FLEET.replace(b"Harbour watch", b"Lancer")))
    await edit(club, "Lancer", "mass = ", "mass = 1")
    choices = await offered(club, "export", "Lancer")
    assert len(choices) == 3
    for choice in choices:
        assert await exported(club, choice["name"]) == await exported(club, choice["value"])
    assert "Delete the fleet Lancer" in said(await fleet(club, club.ann, "delete", name=choices[0]["name"]))
    assert "That could be" in said(await fleet(club, club.ann, "show", name="Lancer"))


@pytest.mark.parametrize("surcharge", [2, 5])
async def test_a_fleet_with_fighters_has_one_total(club, surcharge):
    carrier = stock_design("Long Meridian")
    extra = surcharge * 6 * len(carrier.fitted("bay"))
    total = pricing.points(carrier) + extra
    await club.ann.slash(club.channel, "battle new", points=900, fighter_surcharge=surcharge)
    panel = await build(club, "Long Meridian", name="Wing", points=900, fighter_surcharge=surcharge)
    assert f"**{total}** of 900" in words(panel)
    phrase = f"{total} points (including {extra} of fighter surcharge)"
    assert phrase in await tap(club, panel, "Save")
    assert phrase in said(await fleet(club, club.ann, "list"))
    assert phrase in said(await fleet(club, club.ann, "show", name="Wing"))
    picker = shown(await club.press(club.ann, "Pick a fleet"))
    assert phrase in menus(picker)["One of your fleets"].options[0].description


async def test_a_ship_from_a_later_edition_is_left_out_and_the_rest_is_imported(club):
    sower = BUILDER | {"name": "Sower", "systems": [{"name": "holofield"}], "fighters": []}
    answer = said(await fleet(club, club.ann, "import", text=json.dumps({"name": "Mixed", "ships": [BUILDER, sower]})))
    assert "Fleet Mixed: 1 of its 2 ships" in answer
    assert "Sower is not imported: has" in answer and "which FT2.5 lacks" in answer


async def test_half_an_emoji_always_gets_an_answer(club):
    design = {"name": "Ash\ud83d", "mass": 10, "hull": 3, "thrust": 2}
    assert "Ash · mass 10" in await club.dm(club.ann, "", attachments=[("f.json", json.dumps(design).encode())])
    wrong = json.dumps(design | {"systems": ["be\ud83d"]})
    assert '"be" is not a system' in said(await fleet(club, club.ann, "import", text=wrong))


async def test_a_designs_card_follows_the_servers_rules_and_says_which(club):
    usual = said(await fleet(club, club.ann, "show", name="Petrel"))
    assert "drawn for High Resolution." in usual and "surcharge" in usual
    async with club.services.servers.changing(club.guild.id) as settings:
        settings.rules = RuleChoice.STANDARD
    standard = said(await fleet(club, club.ann, "show", name="Petrel"))
    assert "drawn for Standard Full Thrust." in standard and "surcharge" not in standard
