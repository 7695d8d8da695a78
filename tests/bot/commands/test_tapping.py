import random

import pytest

from bot.display.message import Button, Menu
from bot.display.panel.page import Page
from bot.display.panel.screens import screen, settle, units
from bot.display.taps import PagePath, read_tap
from rules.battle import Battle
from rules.orders import sheet as sheets
from rules.orders.order import spell
from rules.orders.picks import Pick, lost_to, message_for
from rules.pieces.motion import Manoeuvre
from tests.bot.club import labels, menus, said, shown, words
from tests.rules.chaos import random_orders, random_setup
from tests.rules.table import play, ship


async def test_a_whole_battle_by_buttons_and_menus(club):
    await club.ann.slash(club.channel, "battle new", scenario="duel", pace="full")
    await club.press(club.ann, "Add the computer")
    panel = await club.choose(club.ann, shown(await club.press(club.ann, "Orders")), "Place", "19,36")
    assert "starts at 19,36" in words(panel)
    await club.ann.click(panel, label="Ready")
    used = set()
    while await club.moment() != "over":
        await club.env.advance_time(30)
        panel = shown(await club.press(club.ann, "Orders")) if await club.ships("red") else club.last_with("Ready")
        wanted = {"Thrust": "Slow", "Target": "Fire at", "Repair": "Mend"}
        for prompt, menu in menus(panel).items():
            if prompt in wanted and any(wanted[prompt] in option.label for option in menu.options):
                panel = await club.choose(club.ann, panel, prompt, wanted[prompt])
                assert "Refused" not in words(panel)
                assert panel.attachments
                used.add(prompt)
        await club.ann.click(panel, label="Ready")
    assert {"Thrust", "Target"} <= used
    assert "Its dice scored" in club.posts()[-1].content


async def test_typed_and_tapped_orders_are_one_sheet(club):
    await club.begin()
    await club.dm(club.ann, "lantern +4")
    panel = await club.choose(club.ann, shown(await club.press(club.ann, "Orders")), "Turn", "1 to port")
    manoeuvre = (await club.sheet("red"))["plot"][0].manoeuvre
    assert (manoeuvre.turn, manoeuvre.accel) == (-1, 3)
    assert [option.label for option in menus(panel)["Thrust"].options if option.default] == ["Speed up by 3"]
    for member in (club.ann, club.bob):
        await club.slash(member, "ready")
    assert "That did nothing" in words(await club.choose(club.ann, panel, "Turn", "2 to port"))


async def test_thirty_ships_are_paged_and_can_be_ordered_at_once(club):
    scenario = (
        b'table = [200, 200]\nship = [{side = "red", design = "Wren", count = 30}, {side = "blue", design = "Wren"}]'
    )
    await club.begin(file=("s.toml", scenario), computer=True)
    assert len(club.dms(club.ann)[-1].content) < 1200
    panel = await club.choose(club.ann, shown(await club.press(club.ann, "Orders")), "Pick", "More")
    last = (await club.ships("red"))[-1].id
    panel = await club.choose(club.ann, panel, "Pick", last)
    await club.ann.click(panel, label="Fleet")
    panel = await club.choose(club.ann, club.again(club.ann, panel), "Pick", "All ships")
    await club.choose(club.ann, panel, "Thrust", "Speed up by 2")
    assert len((await club.sheet("red"))["plot"]) == 30


@pytest.mark.parametrize("seed", range(3))
def test_every_choice_offered_is_legal_and_fits_discord(seed):
    rng = random.Random(seed)
    battle, _ = Battle.begin(random_setup(rng), b"seed")
    while battle.state.turn < 3 and not battle.state.result:
        view, sheet = battle.view("red"), battle.sheet("red")
        for unit in ("", "all", *rng.sample(units(view), min(3, len(units(view))))):
            _, rows = screen(Page(999_999, view, sheet, settle(view, PagePath(unit))))
            ids = [item.route for row in rows for item in row]
            assert len(rows) <= 5 and len(set(ids)) == len(ids) and max(map(len, ids)) <= 100
            assert all(len(row) <= 5 if isinstance(row[0], Button) else len(row[0].options) <= 25 for row in rows)
            for option in (option for (menu, *_) in rows if isinstance(menu, Menu) for option in menu.options):
                if isinstance(pick := read_tap(option.value), Pick):
                    echo = sheets.write(view, sheet, message_for(view, sheet, pick))
                    assert echo.accepted if pick.scope == "all" else not echo.refused, option
        for side in battle.state.fighting:
            battle.write(side, random_orders(rng, battle.view(side)))
        battle.resolve()


async def test_odds_and_the_risk_to_the_drive_are_shown(club):
    await club.begin()
    await club.play(until="2.plot")
    assert "if every contact holds its course" in await club.ask(club.ann, "odds", target="corsair")
    await club.slash(club.ann, "ready")
    await club.slash(club.bob, "ready")
    assert "threshold" in menus(shown(await club.press(club.ann, "Orders")))["Target"].options[0].description
    await club.play(until="2.adjust")
    assert "% risk to the drive" in menus(shown(await club.press(club.ann, "Orders")))["Thrust"].options[0].description


async def test_a_suggestion_counts_only_once_it_is_used(club):
    await club.begin()
    assert "The captain suggests" in await club.dm(club.ann, "Suggest")
    assert await club.sheet("red") == {}
    await club.ann.user.click(club.dms(club.ann)[-1], label="Use these orders")
    assert await club.sheet("red")


async def test_the_tutorial_teaches_each_window_and_leads_to_a_duel(club):
    await club.ann.slash(club.channel, "tutorial")
    await club.press(club.ann, "Ready")
    panel = await club.choose(club.ann, shown(await club.press(club.ann, "Orders")), "Thrust", "Speed up by 2")
    await club.ann.click(panel, label="Ready")
    panel = await club.choose(club.ann, shown(await club.press(club.ann, "Orders")), "Target", "Fire at")
    await club.ann.click(panel, label="Ready")
    while await club.moment() != "over":
        await club.press(club.ann, "Ready")
    assert club.public_text().count("\n> ") == 8
    assert "Red wins" in club.posts()[-1].content
    await club.press(club.ann, "Fight a duel")
    assert ((await club.match(2)).title, len(club.channel.threads)) == ("Duel at Kestrel", 1)


async def test_the_tutorial_works_in_a_dm_alone(club):
    await club.ann.user.slash("tutorial")
    while await club.moment() != "over":
        await club.ann.user.click(club.last_with("Ready", club.ann), label="Ready")
    assert labels(club.dms(club.ann)[-1]) == ["Fight a duel"]


async def test_a_tutorial_does_not_take_over_a_thread_where_others_play(club):
    await club.ann.slash(club.channel, "battle new")
    await club.slash(club.ann, "tutorial")
    assert len(club.channel.threads) == 2


async def test_rules_by_topic(club):
    offered = await club.ann.autocomplete(club.channel, "rules", "topic", "CLOAK")
    assert offered[0]["value"] == "Cloaks and sweeps"
    assert "Any 6 locates" in said(await club.ann.slash(club.channel, "rules", topic="cloak"))
    assert "hits on 2+" in said(await club.ann.user.slash("rules", topic="weapons"))
    for typed, heading in (
        ("damage control", "Damage control"),
        ("missles", "Missiles"),
        ("armor", "Armour"),
        ("defense", "Point"),
    ):
        assert said(await club.ann.user.slash("rules", topic=typed)).startswith(heading)
    assert "say nothing" in said(await club.ann.user.slash("rules", topic="xyzzy"))
    assert "/tutorial" in said(await club.ann.user.slash("help"))


async def test_a_tap_on_a_panel_that_has_not_caught_up_keeps_the_tap_before(club):
    await club.begin()
    panel, behind = [shown(await club.press(club.ann, "Orders")) for _ in range(2)]
    await club.choose(club.ann, panel, "Turn", "1 to port")
    await club.choose(club.ann, behind, "Thrust", "Speed up by 2")
    assert (await club.sheet("red"))["plot"][0].manoeuvre == Manoeuvre(turn=-1, accel=2)


def picked(orders, pick):
    battle = play(ship("R1", velocity=6), ship("R2", velocity=6), until="deploy").battle
    battle.write("red", orders)
    echo = battle.write("red", message_for(battle.view("red"), battle.sheet("red"), pick))
    return sorted(map(spell, echo.sheet["plot"])), [spell(line.order) for line in lost_to(pick, echo)]


def test_a_pick_for_all_ships_keeps_what_else_each_was_doing_or_says_what_it_replaced():
    assert picked("R1 P1", Pick("+2", "all", "accel")) == (["R1 P1+2", "R2 +2"], [])
    assert picked("R1 P1", Pick("S1", "all", "turn")) == (["R1 S1", "R2 S1"], ["R1 P1"])


def test_a_pick_for_all_ships_says_why_one_cannot_take_it():
    battle = play(ship("R1", "bay standard", velocity=6), ship("R2", velocity=6), until="deploy").battle
    battle.write("red", "R1 launch")
    echo = battle.write("red", message_for(battle.view("red"), battle.sheet("red"), Pick("+2", "all", "accel")))
    assert [spell(line.order) for line in echo.accepted] == ["R2 +2"]
    assert "can launch only" in echo.refused[0].reason
