import json

from rules.files.fleet_file import read_fleets
from tests.bot.club import box_text, menus, said, shown
from tests.fixtures import FIXTURES

FLEET = (FIXTURES / "fleet.toml").read_bytes()
BUILDER = json.loads((FIXTURES / "shipbuilder.json").read_text())


async def fleet(club, member, command, /, **options):
    return await member.slash(club.channel, f"fleet {command}", **options)


async def test_one_fleet_is_imported_another_built_and_both_fight(club):
    assert "Harbour watch" in said(await fleet(club, club.ann, "import", file=("f.toml", b"\xef\xbb\xbf" + FLEET)))
    await club.ann.slash(
        club.channel, "battle new", points=250, table="72 x 48", velocity=4, turns=3, decoy_endurance=True
    )
    terms = (
        "250 points · table 72 x 48 · starting velocity 4 · 3 turns · no cloaks · decoy endurance · fighter surcharge 2"
    )
    assert terms in club.public_text()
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
    assert "**211** of 250" in panel.content
    assert not any(prompt.startswith("Add") for prompt in menus(panel))
    await club.restart()
    await club.bob.click(panel, label="Fight with this fleet")

    assert not any(word in club.public_text() for word in ("Lancer", "Doorward", "211", "205"))
    await club.ann.click(shown(await club.slash(club.ann, "fleet delete", name="doorward")), label="Delete")
    await club.play()
    assert "Doorward, Étoile (205)" in club.posts()[-1].content
    assert "Lancer, Flint (211)" in club.posts()[-1].content


async def test_the_computer_and_a_player_in_a_hurry_get_legal_fleets(club):
    await club.ann.slash(club.channel, "battle new", points=500, sides=3, computer=True)
    await club.ann.click(shown(await club.press(club.ann, "Pick a fleet")), label="Pick for me")
    assert len((await club.match()).battle.state.sides) == 3


async def test_a_library_is_private_and_an_import_never_overwrites(club):
    await club.dm(club.ann, "", attachments=[("f.toml", FLEET)])
    await club.dm(club.ann, f"```toml\n{FLEET.decode()}```")
    await club.dm(club.ann, FLEET.decode().replace("hull = 6", "hull = 5").replace('"ftl"', "“ftl”"))
    assert "Doorward (138), Étoile (67), Étoile (2) (65)" in said(await fleet(club, club.ann, "list"))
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
    assert b"torpedo Q" in await shown(broken).attachments[0].read()
    box = await fleet(club, club.ann, "edit", name="etoile")
    await club.ann.submit_modal(box, {"text": box_text(box).replace("hull = 6", "hull = 4")})
    exported = await shown(await fleet(club, club.ann, "export", name="harbour")).attachments[0].read()
    assert [ship.design.hull for ship in read_fleets(exported.decode())[0].ships] == [13, 4]


async def test_bad_files_are_refused_with_their_cause(club):
    assert "larger than 1 MB" in said(await fleet(club, club.ann, "import", file=("f.json", b" " * 1_000_001)))
    assert "UTF-8" in await club.dm(club.ann, "", attachments=[("photo.png", b"\x89PNG\xff")])
    loaded = b'table = [72, 48]\nseed = 1\nship = [{side = "red", design = "Wren"}, {side = "blue", design = "Wren"}]'
    assert "may not hold seed" in said(await club.ann.slash(club.channel, "battle new", file=("s.toml", loaded)))
    assert not club.channel.threads
