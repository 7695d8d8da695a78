"""Pairs of leagues that differ only in Bob's fleet, his refits or his other battles."""

import pytest

from bot.leagues import entering
from tests.bot.club import menus, shown
from tests.bot.leagues.season import Season
from tests.bot.leagues.test_campaigns import Panel, all_done
from tests.bot.twins.twin import DEADLINE

GUNSHIP = 'mass = 60\nhull = 30\nthrust = 2\nsystems = ["fc", "beam-2 all", "superior"]'


@pytest.fixture(autouse=True)
def drawn_as_they_join(monkeypatch):
    monkeypatch.setattr(entering, "derive", lambda *_: 0)


def corvette(name, arms):
    return f'name = "{name}"\nmass = 15\nhull = 4\nthrust = 6\nsystems = ["{arms}"]'


def fleet_file(name, *more):
    return "\n[[ship]]\n".join(['name = "Navy"', f'name = "Pride of {name}"\n{GUNSHIP}', *more])


async def open_league(twin, bobs_other_ships=(), **options):
    """Each of three has a gunship. Bob meets Cat, then Ann, sits out, and meets Cat again."""
    club = twin.club
    season = Season(club, 3)
    season.organiser, season.players = club.dan, [club.ann, club.cat, club.bob]
    await season.open(points=400, turns=1, pace="turn", deadline=DEADLINE, **options)
    for player in season.players:
        await club.dm(player, fleet_file(player.name, *(bobs_other_ships if player is club.bob else ())))
        picker = shown(await player.click(season.post, label="Pick a fleet"))
        (menu,) = menus(picker).values()
        await player.select(picker, [menu.options[0].value], custom_id=menu.custom_id)
    await season.start()
    return season


async def fight(twin, season, leaver=None):
    """Bob's battle, to its turn limit. Only the gunships and the escort come near enough to be identified."""
    [twin.battle] = await season.battles()
    match = await twin.match()
    for seat in match.seats:
        front, rear, away = (25, 10, 9) if seat.side == "red" else (83, 98, 3)
        orders = [f"Pride deploy {front},36 velocity 0"]
        for row, ship in enumerate(sorted(match.battle.view(seat.side).fleet, key=lambda ship: ship.name)):
            if not ship.name.startswith("Pride"):
                place = f"{front},37" if ship.name == "Escort" else f"{rear},{15 + row}"
                orders.append(f"{ship.id} deploy {place} heading {away} velocity {6 * (ship.name == leaver)}")
        await twin.order(season.member(seat.user).name, "\n".join(orders))
    await twin.play(until="1.plot")
    await twin.play(until="over", **({"bob": f"{leaver} +6"} if leaver else {}))


async def ask_about_league(twin, askers):
    channel = twin.club.channel
    for person in (twin.people[name] for name in askers.split()):
        person.start_again()
        for command in (
            "league standings",
            "league refit",
            "league dossier",
            "league history",
            "league mission",
            "league fleet",
            "battle list",
            "privacy",
        ):
            await person.explore(await person.slash(channel, command))
        await person.slash(channel, "stats", player=twin.club.bob)


async def test_a_players_replay_holds_nothing_of_a_ship_that_it_never_identified(twins):
    async def story(twin, arms):
        season = await open_league(twin, [corvette("Reserve", arms)], rules="standard+sensors")
        await fight(twin, season)
        cat = twin.people["cat"]
        (answer,) = await cat.slash(twin.club.channel, "battle replay", battle=str(twin.battle))
        assert any(file["filename"].endswith(".html") for file in answer.attachments)

    await twins(story, ("beam-1", "pds"))


async def test_a_refit_that_repairs_a_ship_or_leaves_it(twins):
    async def story(twin, care):
        season = await open_league(twin, [corvette("Reserve", "beam-1") + "\ndamage = 5"], allowance=10)
        await season.play_round()
        panel = await Panel(twin.club, twin.club.bob).open()
        await panel.choose("Repair or scrap", "Reserve")
        await panel.press(care)
        await ask_about_league(twin, "ann")
        await all_done(season)
        await fight(twin, season)

    one, other = await twins(story, ("Repair it first", "Leave as it is"))
    assert "Reserve (damaged)" not in one and "is saved for your next refit" in other


async def test_a_dossier_holds_nothing_of_an_unidentified_ship_or_a_later_refit(twins):
    async def story(twin, secret):
        arms, care = secret
        season = await open_league(
            twin,
            [corvette("Escort", "pds"), corvette("Reserve", arms)],
            allowance=0,
            rounds=4,
            rules="standard+sensors",
        )
        await fight(twin, season)
        for _ in range(2):
            await all_done(season)
            await season.play_round()
        panel = await Panel(twin.club, twin.club.bob).open()
        await panel.choose("Repair or scrap", "Escort")
        await panel.press(care)
        await all_done(season)
        await ask_about_league(twin, "cat")
        assert "**Escort**, corvette" in twin.transcripts.text_of("cat")

    await twins(story, (("beam-1", "Scrap"), ("needle F", "Keep")))


async def test_what_unidentified_ships_scored_waits_for_the_end_of_the_league(twins):
    async def story(twin, arms):
        season = await open_league(twin, [corvette("Left", arms[0]), corvette("Right", arms[1])])
        await fight(twin, season, leaver="Left")
        await fight(twin, season, leaver="Right")
        await twin.ask("ann", "Right")
        await ask_about_league(twin, "ann dan")
        assert "<@ann> beat <@bob>" in twin.transcripts.text_of("eve")

    await twins(story, (("beam-1", "needle F"), ("needle F", "beam-1")))
