from importlib.resources import files

import pytest

from bot.display.text.markup import plain
from rules.basics.rule_choice import RuleChoice
from rules.limits.technology import races_of
from rules.limits.typed import read_limits
from tests.bot.club import labels, menus, said, shown, words

DUEL = (files("rules") / "data/scenarios/01-duel.toml").read_bytes()
RAIDERS = b'name = "Raiders"\n[[ship]]\nname = "Wren"\nmass = 20\nhull = 6\nthrust = 4\nsystems = ["fc", "kgun-1"]'


def offered(panel, prompt):
    [menu] = [menu for placeholder, menu in menus(panel).items() if placeholder.startswith(prompt)]
    return [option.label.partition(" · ")[0] for option in menu.options]


async def open_builder(place, member, picker):
    await member.click(picker, label="Build a fleet")
    return next(one for one in place.history(viewer=member) if one.id == picker.id)


async def test_limits_bind_the_picker_the_builder_and_the_computer(club):
    ann = club.ann
    await ann.slash(club.channel, "fleet import", file=("raiders.toml", RAIDERS))
    limits = "humans only, no salvo missiles, capitals 50%, fighters 10%"
    await ann.slash(club.channel, "battle new", points=900, rules="standard", limits=limits, computer=True)
    assert "human technology only; no salvo launchers or salvo racks; at most 50%" in club.public_text()
    assert all(races_of(ship) == ["human"] for ship in (await club.match()).fleets["blue"])

    picker = shown(await club.press(ann, "Pick a fleet"))
    assert "Raiders cannot fight here: Wren has Kra'Vak technology" in plain(words(picker)) and not menus(picker)
    panel = await open_builder(club.thread, ann, picker)
    assert "Gorrum Clans" not in offered(panel, "Choose")
    for prompt, choice in (("Add", "Rampart"), ("Choose", "Halcyon")):
        panel = await club.choose(ann, panel, prompt, choice)
    assert "Capital ships: 420 of 450 · 30 left\nFighters: 0 of 90 · 90 left" in plain(words(panel))
    assert "Costs more than you have left for fighters: Fulmar." in words(panel) and "surcharge" not in words(panel)
    assert offered(panel, "Add") == ["Shearwater", "Petrel"]
    panel = await club.choose(ann, panel, "Choose", "Cinder")
    assert "Barred by the limits: Flint, Firebrand, Kiln and Pyre." in words(panel)
    for prompt, choice in (("Choose", "Veil"), ("Add", "Listener")):
        panel = await club.choose(ann, panel, prompt, choice)
    assert "32 points are wasted" in words(panel)
    await ann.click(panel, label=next(one for one in labels(panel) if one.endswith("points unspent")))
    assert {ship.design.name for ship in await club.ships("red")} == {"Rampart", "Listener"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scenario": "duel", "limits": "no nova"}, "gives every side its ships"),
        ({"file": ("duel.toml", DUEL + b'[terms]\nlimits = "no nova"')}, "no side has a budget"),
        ({"points": 50, "limits": "no humans", "computer": True}, "the cheapest is 54"),
    ],
)
async def test_limits_that_bind_nothing_or_leave_nothing_are_refused(club, options, cause):
    assert cause in said(await club.ann.slash(club.channel, "battle new", **options))


async def test_a_league_keeps_a_set_that_is_later_deleted_and_has_a_builder(club):
    manager, ann = club.add_manager(), club.ann
    await manager.slash(club.channel, "admin defaults", rules="hi-res")
    await manager.slash(club.channel, "admin save-set", name="Alien night", rules="standard", limits="no humans")
    await ann.slash(club.channel, "league new", name="Cup", points=200, rules="alien NIGHT", limits="no plasma")
    await club.dan.slash(club.channel, "battle new", scenario="duel", rules="Alien night")
    assert "The chosen limits do not apply" in club.public_text()
    await manager.slash(club.channel, "admin delete-set", name="Alien night")
    for member in (ann, club.bob, club.cat):
        await member.slash(club.channel, "league join")

    post = next(one for one in club.channel.history() if "Pick a fleet" in labels(one))
    panel = await open_builder(club.channel, ann, shown(await ann.click(post, label="Pick a fleet")))
    assert offered(panel, "Add") == ["Grit", "Tusk"]
    [adding] = [menu for prompt, menu in menus(panel).items() if prompt.startswith("Add")]
    await ann.select(panel, [adding.options[1].value], custom_id=adding.custom_id)
    panel = next(one for one in club.channel.history(viewer=ann) if one.id == panel.id)
    fight = next(one for one in labels(panel) if one.endswith("points unspent"))
    assert "Tusk" in said(await ann.click(panel, label=fight))

    await ann.slash(club.channel, "league start")
    match = await club.match(2)
    assert (match.terms.limits, match.terms.surcharge) == (read_limits("no humans, no plasma"), 0)
    assert match.battle.state.field.rule_choice == RuleChoice.STANDARD
    assert not any("human" in races_of(ship.design) for ship in match.battle.state.ships.values())
    await ann.slash(club.channel, "battle new")
    assert (await club.match(3)).terms.scenario.setup.field.rule_choice == RuleChoice.HIGH_RES


async def test_limits_are_tapped_and_an_open_builder_meets_them_at_save(club):
    ann, bob = club.ann, club.bob
    await ann.slash(club.channel, "battle new", points=300, sides=3)
    await club.slash(bob, "battle join")
    builder = await open_builder(club.thread, bob, shown(await club.press(bob, "Pick a fleet")))
    builder = await club.choose(bob, builder, "Add", "Lantern")

    panel = shown(await club.press(ann, "Change terms"))
    await ann.click(panel, label="Limits")
    panel = await club.choose(ann, club.again(ann, panel), "Bar a weapon", "No salvo missiles")
    panel = await club.choose(ann, panel, "Allow", "salvo racks")
    await ann.submit_modal(await ann.click(panel, label="Type a limit…"), {"text": "max mass 65"})
    panel = club.again(ann, panel)
    assert "Fleet limits: no salvo launchers; no ship over mass 65." in words(panel)

    await bob.click(builder, label="Fight with this fleet")
    assert "Lantern is mass 66, and the most allowed is 65" in words(club.again(bob, builder))
    await ann.click(panel, label="Lift every limit")
    await bob.click(club.again(bob, builder), label="Fight with this fleet")
    assert [ship.name for ship in (await club.match()).fleets["blue"]] == ["Lantern"]
