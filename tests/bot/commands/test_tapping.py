import random
import re

import pytest

from bot.display.message import PANEL_SIZE, Button, Menu, Note
from bot.display.panel.page import Page, units
from bot.display.panel.screens import screen, settle
from bot.display.taps import PagePath, read_tap
from bot.display.text.reasons import worded
from rules.advice.picking import lost_to, message_for
from rules.battle import Battle
from rules.features.fighters.orders import Fly
from rules.orders import sheet as sheets
from rules.orders.order import of_type, spell, spell_words
from rules.orders.picks import Pick
from rules.pieces.motion import Manoeuvre
from tests.bot.club import labels, menus, said, shown, words
from tests.rules.chaos import random_orders, random_setup
from tests.rules.table import play, ship


class Thumb:
    """Works a panel, and counts the taps. A choice from a menu takes two."""

    def __init__(self, club):
        self.club, self.taps, self.panel = club, 0, None

    async def press(self, label):
        self.taps += 1
        return await self.club.press(self.club.ann, label)

    async def open(self):
        self.panel = shown(await self.press("My orders"))
        return self

    async def tap(self, *buttons):
        for text in buttons:
            self.taps += 1
            await self.club.ann.click(self.panel, label=next(one for one in labels(self.panel) if one.endswith(text)))
            self.panel = self.club.again(self.club.ann, self.panel)

    async def choose(self, prompt, text):
        self.taps += 2
        self.panel = await self.club.choose(self.club.ann, self.panel, prompt, text)


async def test_four_ships_each_get_their_own_turn_and_speed_in_13_taps(club):
    await club.begin(scenario="skirmish", pace="half")
    thumb = await Thumb(club).open()
    await thumb.tap("↺ 1", "+2", "▸", "↻ 2", "−1", "▸", "↻ 1", "+3", "▸", "↺ 2", "−2", "Ready")
    assert [spell_words(order) for order in (await club.sheet("red"))["plot"]] == ["P1+2", "S2-1", "S1+3", "P2-2"]
    assert thumb.taps <= 13 and [seat.user for seat in (await club.match()).owing] == [club.bob.id]


async def test_a_fleet_gets_one_course_in_6_taps_and_the_helm_steers_it_from_then_on(club):
    await club.begin(scenario="skirmish", pace="half")
    thumb = await Thumb(club).open()
    await thumb.tap("Course", "For all ships")
    await thumb.choose("Close on", "Close on the nearest enemy")
    assert "close on" in words(thumb.panel)
    await thumb.tap("Ready")
    assert thumb.taps == 6
    await club.play(until="2.plot")
    assert await club.sheet("red") == {} and "close on" in club.dms(club.ann)[-1].content


async def test_a_strike_takes_three_taps_from_the_prompt_and_four_from_the_thread(club):
    await club.begin(scenario="carriers", pace="half")
    thumb = await Thumb(club).open()
    await thumb.tap("Launch", " mu")
    assert len(of_type((await club.sheet("red"))["plot"], Fly)) == 4
    user = club.bob.user
    panel = shown(await user.click(club.dms(club.bob)[-1], label="Launch"))
    await user.click(panel, label=labels(panel)[0])
    await user.click(user.dm_channel.history(viewer=user)[-1], label="Ready")
    orders = (await club.sheet("blue"))["plot"]
    assert sorted(order.mission.task for order in of_type(orders, Fly)) == ["attack", "attack", "attack", "move"]
    assert [seat.user for seat in (await club.match()).owing] == [club.ann.id]


async def test_a_duel_of_eight_turns_takes_50_taps_with_a_turn_and_a_change_of_speed_in_each(club):
    await club.ann.slash(club.channel, "battle new", turns=8)
    await club.slash(club.bob, "battle join")
    for member in (club.ann, club.bob):
        await club.dm(member, "auto off")
    thumb = Thumb(club)
    while (match := await club.match()).live:
        await club.env.advance_time(30)
        if match.owing[0].user == club.bob.id:
            await club.slash(
                club.bob, "orders", text=f"{'-1; ' * (match.moment.window == 'plot' and match.moment.turn < 7)}ready"
            )
        elif match.moment.window == "plot":
            await (await thumb.open()).tap("↻ 2", "−1" if match.moment.turn % 2 else "+1", "Ready")
        else:
            await thumb.press("Ready")
    assert match.moment.turn == 8 and thumb.taps <= 50


async def test_typed_and_tapped_orders_are_one_sheet_and_each_can_be_withdrawn(club):
    await club.begin(pace="half")
    await club.dm(club.ann, "lantern +4")
    thumb = await Thumb(club).open()
    await thumb.tap("↺ 1")
    assert (await club.sheet("red"))["plot"][0].manoeuvre == Manoeuvre(-1, 3) and "Replaced" in words(thumb.panel)
    await thumb.tap("↺ 1", "Guns")
    await thumb.choose("Target", "Fire at")
    await thumb.tap("Ask me before firing", "Other")
    await thumb.choose("Target of choice", "weakest")
    await thumb.choose("Withdraw", "speeds up")
    sheet = await club.sheet("red")
    assert {window: [type(order).__name__ for order in row] for window, row in sheet.items()} == {
        "plot": ["Ask", "Prefer"],
        "fire1": ["Fire"],
    }
    for member in (club.ann, club.bob):
        await club.slash(member, "ready")
    await thumb.tap("Helm")
    assert "That did nothing" in words(thumb.panel)


async def test_deployment_takes_a_formation_and_any_spot_and_shows_how_each_will_look(club):
    await club.ann.slash(club.channel, "battle new", scenario="convoy")
    await club.slash(club.bob, "battle join")
    thumb = await Thumb(club).open()
    await thumb.choose("Formation", "Line")
    await thumb.choose("Across", "Across: 17")
    await thumb.choose("Speed", "Speed 3")
    await thumb.tap("▸")
    assert re.search(r" at .* shows as a", words(thumb.panel))
    await thumb.choose("Up", "Up: 31")
    first, *others = sorted((await club.sheet("red"))["deploy"], key=lambda order: order.unit)
    assert (first.at, {(order.at[0], order.velocity) for order in others}) == ((17, 31), {(17, 3)})


async def test_thirty_ships_are_paged_and_can_be_ordered_at_once(club):
    scenario = (
        b'table = [200, 200]\nship = [{side = "red", design = "Wren", count = 30}, {side = "blue", design = "Wren"}]'
    )
    await club.begin(file=("s.toml", scenario), computer=True)
    thumb = await Thumb(club).open()
    await thumb.tap("Fleet")
    await thumb.choose("Pick", "More")
    await thumb.choose("Pick", (await club.ships("red"))[-1].id)
    await thumb.tap("Fleet")
    await thumb.choose("Pick", "All ships")
    await thumb.tap("+2")
    assert len((await club.sheet("red"))["plot"]) == 30


@pytest.mark.parametrize(("seed", "pace"), [*enumerate(("half", "full", "turn", "half"))])
def test_every_choice_offered_is_legal_and_fits_discord(seed, pace):
    rng = random.Random(seed)
    battle, _ = Battle.begin(random_setup(rng, vector=seed == 3), b"seed")
    battle.paces = {"red": pace}
    while battle.state.turn < 3 and not battle.state.result:
        view, sheet = battle.view("red"), battle.sheet("red")
        for unit in ("", "all", *rng.sample(units(view), min(3, len(units(view))))):
            for section in ("", rng.choice(("fire", "fighters", "power", "doctrine", "course"))):
                _, rows = screen(Page(999_999, view, sheet, settle(view, PagePath(unit, section))))
                controls = [item for row in rows for item in row if not isinstance(item, Note)]
                ids = [item.route for item in controls]
                assert (
                    len(rows) + len(controls) <= PANEL_SIZE and len(set(ids)) == len(ids) and max(map(len, ids)) <= 100
                )
                assert max(map(len, rows)) <= 5 and all(len(getattr(item, "options", ())) <= 25 for item in controls)
                values = [option.value for item in controls if isinstance(item, Menu) for option in item.options[:8]]
                values += [
                    item.route.split(":")[-1]
                    for item in controls
                    if isinstance(item, Button) and item.route.startswith("tap") and not item.disabled
                ]
                for pick in (
                    pick for value in values if isinstance(pick := read_tap(value), Pick) and pick.scope != "withdraw"
                ):
                    echo = sheets.write(view, sheet, message_for(view, sheet, pick))
                    assert pick.scope == "all" or not echo.refused or "deployed" in worded(echo.refused[0].reason), pick
        for side in battle.state.fighting:
            battle.write_unadvised(side, random_orders(rng, battle.view(side)))
        battle.resolve()


async def test_odds_and_the_risk_to_the_drive_are_shown(club):
    await club.begin()
    await club.play(until="4.plot")
    assert "if every contact holds its course" in await club.ask(club.ann, "odds", target="corsair")
    await club.slash(club.ann, "ready")
    await club.slash(club.bob, "ready")
    assert "threshold" in menus(shown(await club.press(club.ann, "My orders")))["Target"].options[0].description
    await club.play(until="4.adjust")
    assert "% of the time, and then harms the drive" in said(await club.press(club.ann, "My orders"))


async def test_a_ships_panel_leads_to_its_status_display(club):
    await club.begin()
    await club.play(until="1.plot")
    panel = shown(await club.press(club.ann, "My orders"))
    assert said(await club.ann.click(panel, label="Status")) == await club.ask(club.ann, "ship")


async def test_a_suggestion_counts_only_once_it_is_used(club):
    await club.begin()
    assert "The computer suggests" in await club.dm(club.ann, "Suggest")
    assert await club.sheet("red") == {}
    await club.ann.user.click(club.dms(club.ann)[-1], label="Use these orders")
    assert await club.sheet("red")


async def test_rules_by_topic(club):
    offered = await club.ann.autocomplete(club.channel, "rules", "topic", "CLOAK")
    assert offered[0]["value"] == "Cloaks"
    assert "Any 6 locates" in said(await club.ann.slash(club.channel, "rules", topic="sweep"))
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
    first, behind = [await Thumb(club).open() for _ in range(2)]
    await first.tap("↺ 1")
    await behind.tap("+2")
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
    assert "can launch only" in worded(echo.refused[0].reason)


async def test_a_vector_duel_by_tapping_alone(club):
    await club.ann.slash(club.channel, "battle new", movement="vector", computer=True, turns=6)
    thumb = Thumb(club)
    while (match := await club.match()).live:
        await club.env.advance_time(30)
        if match.moment.window != "plot" or "Which way to push" not in menus((await thumb.open()).panel):
            await thumb.press("Ready")
            continue
        await thumb.choose("Which way to push", "12 o'clock" if match.moment.turn % 2 else "6 o'clock")
        await thumb.tap("1" if match.moment.turn > 1 else "2")
        await thumb.choose("Which way to face", "Face 3")
        if match.moment.turn == 1:
            assert "faces 12 o'clock, burns 2 and faces 3 o'clock (result: speed 6 towards 2:30)" in words(thumb.panel)
        await thumb.tap("Ready")
    assert set(re.findall(r"(\w+)'s [\w ]+ hits? . \w+ for", club.public_text())) == {"Lantern", "Corsair"}
