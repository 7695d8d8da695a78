"""Leagues in which the fleet lasts."""

import json
from collections import Counter

import pytest

from bot.display.message import PANEL_SIZE
from bot.leagues import rounds
from bot.leagues.campaign import refit_panel
from bot.leagues.league import LeagueChange
from bot.leagues.schedule import table
from bot.leagues.views import Campaign
from bot.matches.model.change import BattleReport
from bot.matches.model.terms import Terms
from bot.storage import heartbeat
from rules.campaign.aftermath import Homecoming
from rules.designs.wear import Wear
from rules.files.scenario import Scenario
from rules.files.stock import stock_design
from rules.pickup import pickup_setup
from tests.bot.club import DAY, labels, menus, said, shown, words
from tests.bot.leagues.season import Season
from tests.bot.leagues.test_schedules import higher_wins, league_of, play_out

GUNSHIP = 'mass = 60\nhull = 30\nthrust = 2\nsystems = ["fc", "4x beam-2 all", "superior"]'


async def campaign(club, players, **options):
    """Each player has one gunship, named after them."""
    season = Season(club, players)
    await season.open(points=300, table="40x40", turns=1, pace="turn", **options)
    for player in season.players:
        await club.dm(player, f'name = "Navy"\n[[ship]]\nname = "Pride of {player.name}"\n{GUNSHIP}')
        picker = shown(await player.click(season.post, label="Pick a fleet"))
        (menu,) = menus(picker).values()
        await player.select(picker, [menu.options[0].value], custom_id=menu.custom_id)
    await season.start()
    return season


async def fight(season):
    """To the turn limit, on auto fire."""
    for battle, players in (await season.battles()).items():
        while not (await season.club.match(battle)).closed:
            for player in players:
                await player.slash(season.club.channel, "ready", battle=str(battle))


async def ship_of(club, member, battle):
    match = await club.match(battle)
    (ship,) = match.battle.view(match.seat_of(member.id).side).ships.values()
    return ship


async def battle_of(season, member):
    return next(battle for battle, players in (await season.battles()).items() if member in players)


async def all_done(season):
    for player in season.players:
        await player.user.click(season.club.last_with("Done", player), label="Done")


class Panel:
    """A refit, opened from its DM."""

    def __init__(self, club, member):
        self.club, self.member = club, member

    async def open(self):
        opened = await self.member.user.click(self.club.last_with("Change it", self.member), label="Change it")
        self.id = shown(opened).id
        return self

    @property
    def message(self):
        return next(one for one in self.member.user.dm_channel.history(viewer=self.member.user) if one.id == self.id)

    async def press(self, label):
        return await self.member.user.click(self.message, label=label)

    async def choose(self, prompt, text):
        menu = next(menu for placeholder, menu in menus(self.message).items() if placeholder.startswith(prompt))
        value = next(option.value for option in menu.options if text in option.label)
        await self.member.user.select(self.message, [value], custom_id=menu.custom_id)


async def test_in_a_three_round_campaign_a_damaged_ship_returns_damaged(club):
    season = await campaign(club, 4, allowance=2, rounds=3)
    first = await battle_of(season, club.ann)
    await fight(season)
    hit = (await ship_of(club, club.ann, first)).damage
    assert hit > 2
    assert "The fleets are refitting: round 2 opens" in season.standings and not await season.battles()
    assert f"Pride of ann is partly repaired, for 2, and sails with hull {61 - hit} of 60" in season.told(club.ann)

    await club.restart()
    await all_done(season)
    second = await battle_of(season, club.ann)
    assert (await ship_of(club, club.ann, second)).damage == hit - 1
    await fight(season)
    hit_again = (await ship_of(club, club.ann, second)).damage
    assert hit_again >= hit

    panel = await Panel(club, club.ann).open()
    await panel.choose("Repair or scrap", "Pride of ann")
    await panel.press("Leave as it is")
    assert "2 is saved for your next refit" in words(panel.message)
    await club.env.advance_time(2 * DAY + 1)
    assert "The time is up, so this stands" in season.told(club.bob)
    assert "The refit for round 3 is over" in said(await panel.press("Done"))
    assert (await ship_of(club, club.ann, await battle_of(season, club.ann))).damage == hit_again
    await season.play_round()
    assert "is the champion" in season.standings
    assert "Pride" not in "".join(map(words, season.posts))


async def test_an_outage_costs_no_time_to_refit(club):
    season = await campaign(club, 3, allowance=2)
    await season.play_round()
    due = (await season.league()).refit_due
    await heartbeat.beat(club.services.database, club.services.now())
    await club.close()
    await club.env.advance_time(5 * DAY)
    await club.restart()
    assert (await season.league()).refit_due == pytest.approx(due + 5 * DAY, abs=60)


async def test_days_away_put_off_a_refit_and_a_leagues_battle_within_their_caps(club):
    season = await campaign(club, 2, allowance=2)
    await season.play_round()
    due, now = (await season.league()).refit_due, club.services.now
    for _ in range(2):
        assert "within a refit's cap of 3 days" in said(await club.ann.user.slash("quiet", away="30 days"))
        assert (await season.league()).refit_due == pytest.approx(due + 3 * DAY)
    await club.env.advance_time(due + 3 * DAY + 1 - now())
    assert (await club.match(2)).clock.due == pytest.approx(now() + 8.5 * DAY, abs=60)
    assert "has used its 7 days" in season.told(club.ann) and "quiet" not in season.told(club.bob)


async def test_a_ship_is_bought_from_the_servers_library_in_a_dm(club):
    manager = club.add_manager()
    await club.dm(manager, 'name = "Tug"\nmass = 10\nhull = 1\nthrust = 2')
    await manager.slash(club.channel, "fleet share", name="Tug")
    season = await campaign(club, 3, allowance=40)
    assert "You have no refit now" in said(await club.ann.slash(club.channel, "league refit"))
    await season.play_round()
    panel = await Panel(club, club.ann).open()
    assert "What is left buys, new: Wren, for 27" in words(panel.message)
    await panel.press("Save up, buy nothing")
    for shelf, design in (("Meridian", "Wren"), ("This server's", "Tug")):
        await panel.press("Buy a ship")
        await panel.choose("Choose from", shelf)
        if design == "Tug":
            assert "You cannot afford or fit any of these" in words(panel.message)
            await panel.press("Back")
            await panel.choose("Cancel a purchase", "Wren")
            await panel.press("Buy a ship")
            await panel.choose("Choose from", shelf)
        await panel.choose("Buy one", design)
    assert "You buy Tug, for 14" in words(panel.message)
    assert "Tug" not in said(await club.bob.click(season.post, label="My refit"))
    assert "not in league 1" in said(await season.organiser.click(season.post, label="My refit"))
    await all_done(season)
    entrant = (await season.league()).entrant(club.ann.id)
    assert ([ship.name for ship in entrant.fleet], entrant.banked) == (["Pride of ann", "Tug"], 26)


async def test_those_who_meet_again_get_a_dossier_that_identifies_no_track(club):
    season = await campaign(club, 3, allowance=0, rounds=4)
    [(first, (one, other))] = (await season.battles()).items()
    await fight(season)
    hull = (await ship_of(club, other, first)).hull
    for _ in range(2):
        await all_done(season)
        assert f"Pride of {other.name}" not in said(await one.slash(club.channel, "league dossier"))
        await season.play_round()
    assert "Dossier" in labels(shown(await one.slash(club.channel, "league refit")))
    await all_done(season)

    dossier = next(message for message in club.dms(one) if "your dossier on" in message.content)
    assert f"**Pride of {other.name}**" in dossier.content and f"left with hull {hull} of 60" in dossier.content
    (menu,) = menus(dossier).values()
    assert "4x Beam-2" in said(await one.user.select(dossier, [menu.options[0].value], custom_id=menu.custom_id))
    match = await club.match(await battle_of(season, one))
    assert not any(side.identified for side in match.battle.state.sides.values())

    disclosure = shown(await one.slash(club.channel, "privacy"))
    (entry,) = json.loads(await disclosure.attachments[0].read())["leagues"]
    assert f"Pride of {other.name}" in str(entry["entry"]["dossiers"])


async def test_erasure_in_a_refit_leaves_no_ship_of_theirs_and_holds_nobody_up(club):
    season = await campaign(club, 3, allowance=0, rounds=4)
    [(one, _)] = (await season.battles()).values()
    await fight(season)
    season.players.remove(one)
    await all_done(season)
    disclosure = shown(await one.slash(club.channel, "privacy"))
    question = shown(await one.click(disclosure, label=labels(disclosure)[0]))
    await one.click(question, label=labels(question)[0])
    assert f"of {one.name}".encode() not in (await club.services.leagues.store.load(1)).snapshot
    assert len((await season.league()).rounds) >= 2


@pytest.mark.parametrize(
    ("options", "complaint"),
    [({"allowance": 50}, "needs a points limit"), ({"format": "knockout", "rounds": 3}, "Leave out rounds")],
)
async def test_options_that_do_not_go_together(club, options, complaint):
    assert complaint in said(await club.ann.slash(club.channel, "league new", name="Cup", **options))


def campaign_of(players, kind, fleet, limit=600):
    league = league_of(players, kind)
    league.terms = Terms(
        Scenario(f"{limit}-point battle", "", pickup_setup(2, (72, 48), 6, 6, ()), 2),
        origin="pickup",
        points=limit,
        surcharge=2,
    )
    league.campaign = Campaign(100, DAY)
    for entrant in league.entrants:
        entrant.fleet = fleet
    change = LeagueChange(league, 0)
    rounds.move_on(change)
    return change


def finish_round(change, winner, home):
    for battle, pairing in enumerate(rounds.unopened(change.league), 1):
        pairing.battle = battle
        report = BattleReport(0, battle, winner, {"red": 0, "blue": 0}, (), {"red": home, "blue": home})
        rounds.count_result(change, report)
    rounds.move_on(change)


def test_a_knockout_replays_a_draw_as_it_began_and_refits_only_those_who_go_on_even_if_wiped_out():
    fleet = [stock_design("Lantern")] * 2
    change = campaign_of(4, "knockout", fleet)
    league, wiped_out = change.league, Homecoming([], fleet, [])
    finish_round(change, None, wiped_out)
    assert all(entrant.fleet == fleet and not entrant.refit for entrant in league.entrants)
    finish_round(change, "red", wiped_out)
    assert sum(bool(entrant.refit) for entrant in league.entrants) == 2 and rounds.wake_at(league) == DAY
    change.now = DAY
    rounds.move_on(change)
    for finalist in league.by_side(league.rounds[-1][0]).values():
        assert [ship.name for ship in finalist.fleet] == ["Lantern", "Tinder"]


def test_the_refit_of_the_largest_fleet_fits_a_panel():
    fleet = [stock_design("Lancer").with_wear(Wear(damage=1 + n % 9, down=("drive",))) for n in range(40)]
    change = campaign_of(4, "round robin", fleet, 20_000)
    finish_round(change, "red", Homecoming(fleet, [], []))
    panel = refit_panel.overview(change.league.reader(change.league.entrants[0].user))
    assert len(panel.text) < 900 and sum(1 + len(row) for row in panel.rows) <= PANEL_SIZE


@pytest.mark.parametrize("players", [3, 4, 7])
def test_in_a_second_cycle_everyone_meets_again_with_the_sides_swapped(players):
    league = league_of(players, "round robin")
    league.planned_rounds = 2 * (players - 1 + players % 2)
    seatings = Counter(tuple(one.seating) for one in play_out(league, higher_wins).pairings if len(one.players) == 2)
    assert seatings == {(a, b): 1 for a in range(players) for b in range(players) if a != b}


def test_byes_that_are_shared_unevenly_count_as_wins():
    league = league_of(3, "round robin")
    league.planned_rounds = 4
    assert [row.won + row.lost for row in table(play_out(league, higher_wins).view)] == [4, 4, 4]
