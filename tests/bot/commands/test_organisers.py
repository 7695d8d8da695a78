"""Cat organises; Ann and Bob play."""

from functools import partial

import pytest

from bot.matches.actions import lobby, organising
from bot.matches.model.change import Change
from bot.matches.model.meeting import COMPUTER, Seat, Venue
from bot.matches.model.terms import Terms
from bot.service import privacy
from rules.basics.errors import InputError
from rules.files.stock import stock_scenario
from tests.bot.club import DAY, answers, labels, said, shown, words


async def organise(club, **options):
    return said(await club.cat.slash(club.channel, "battle new", play=False, **options))


async def begin(club, **options):
    await organise(club, **options)
    for member in (club.ann, club.bob):
        await club.slash(member, "battle join")


async def test_an_organiser_seats_people_who_may_say_no(club):
    assert "You have no seat" in await organise(club, friendly=True)
    assert "Only the organiser" in await club.ask(club.ann, "battle seat", player=club.bob)
    await club.slash(club.cat, "battle seat", player=club.dan, side="blue")
    assert "kept for someone else" in said(await club.press(club.ann, "Take the seat"))
    assert "No seat here is kept" in said(await club.press(club.ann, "No, thanks"))
    await club.press(club.dan, "No, thanks")
    assert f"<@{club.dan.id}> will not play Blue" in club.public_text()
    for member in (club.ann, club.bob):
        await club.slash(club.cat, "battle seat", player=member)
        assert not (await club.match()).seat_of(member.id)
        await club.press(member, "Take the seat")
        assert "private maps will come here" in "".join(map(words, club.dms(member)))
    assert (await club.match()).live
    assert "Friendly" in club.public_text() and f"Organised by <@{club.cat.id}>" in club.public_text()
    assert "only on a side that is abandoned" in await club.ask(club.cat, "battle seat", player=club.dan, side="red")


async def test_a_lobby_stays_open_for_its_organiser_alone_and_needs_a_person(club):
    assert "at least one person" in await organise(club, computer=True)
    assert "no side" in await organise(club, side="red")
    await organise(club, scenario="melee", sides=3, opponent=club.dan)
    assert "you are invited to" in club.public_text()
    await club.slash(club.cat, "battle seat", side="red")
    await club.slash(club.ann, "battle join")
    await club.slash(club.ann, "battle leave")
    for _ in range(2):
        await club.press(club.cat, "Add the computer")
    assert "at least one person" in said(await club.press(club.cat, "Add the computer"))
    assert "at least one person" in await club.ask(club.cat, "battle start")
    assert "is closed" in await club.ask(club.cat, "battle leave")


async def test_organised_battles_are_limited_listed_and_erased(club, monkeypatch):
    monkeypatch.setattr("bot.service.starting.MAX_ORGANISED", 2)
    monkeypatch.setattr("bot.service.starting.MAX_OPEN_BATTLES", 1)
    await begin(club)
    await organise(club)
    assert "at that limit" in await organise(club)
    await club.slash(club.cat, "battle seat", player=club.ann)
    assert "which is the limit" in said(await club.press(club.ann, "Take the seat"))
    assert "You organise\n2: " in said(await club.cat.user.slash("battle list"))
    offered = await club.cat.user.autocomplete("battle pause", "battle", "")
    assert [choice["value"] for choice in offered] == ["2", "1"]
    assert "Which battle" in said(await club.cat.user.slash("battle pause"))
    await privacy.erase(club.services, club.cat.id)
    assert [((match := await club.match(one)).closed, match.organiser) for one in (1, 2)] == [(False, 0), (True, 0)]
    assert await club.services.battles.store.organised_by(club.cat.id, only_open=False) == []


async def test_an_organiser_rules_the_clock_with_no_vote_and_posts(club):
    await begin(club)
    due = (await club.match()).clock.due
    for _ in range(3):
        await club.cat.user.slash("battle extend")
    clock = (await club.match()).clock
    assert (clock.due, clock.extensions) == (due + 3 * DAY, {})
    await club.slash(club.ann, "battle pause")
    await club.slash(club.cat, "battle resume")
    assert not (await club.match()).clock.paused_at
    await club.slash(club.cat, "battle pause")
    assert "has stopped the clock" in club.dms(club.bob)[-1].content
    assert "organiser's pause" in await club.ask(club.ann, "battle resume")
    await club.slash(club.cat, "say", text="**Finals** @everyone")
    assert "says: “\\*\\*Finals\\*\\* @\u200beveryone”" in club.posts()[-1].content
    assert "at most 1,000" in await club.ask(club.cat, "say", text="x" * 1001)
    for command in ("battle draw", "battle cancel", "battle concede"):
        assert "for the players" in await club.ask(club.cat, command)
    assert "not playing" in await club.ask(club.dan, "battle extend")
    await club.slash(club.cat, "battle leave")
    assert await club.ask(club.ann, "battle resume") == "Resumed."
    change = Change(await club.match(), 0)
    change.match.organiser, change.match.organiser_acts = club.cat.id, [-DAY, *[0] * (organising.ACTS_A_DAY - 1)]
    organising.say(change, club.cat.id, "one more")
    with pytest.raises(InputError, match="times a day"):
        organising.extend(change, club.cat.id)


async def test_an_organiser_who_plays_or_has_played_has_only_a_players_say(club):
    await club.begin()
    for _ in range(2):
        await club.slash(club.ann, "battle extend")
    assert "Waiting for Blue" in await club.ask(club.ann, "battle extend")
    await club.slash(club.bob, "battle pause")
    assert "blue's own pause" in await club.ask(club.ann, "battle resume")
    await club.slash(club.ann, "battle replace", computer=True)
    for command in ("battle extend", "battle pause", "battle resume"):
        assert "not playing" in await club.ask(club.ann, command)
    assert "not playing" in await club.ask(club.ann, "say", text="I rule")
    assert "only a player's say" in await club.ask(club.ann, "battle seat", player=club.dan)


def seat_players(change, seats, abandoned):
    change.match.seats = seats
    lobby.refresh(change)
    change.match.seat_of(abandoned).abandoned = True


async def test_a_battle_that_was_opened_for_its_organiser_gives_the_same_powers(club):
    await organise(club)
    venue = Venue(club.guild.id, club.channel.id, club.thread.id)
    seats = [Seat(club.ann.id, "red"), Seat(club.bob.id, "blue")]
    for organiser in (COMPUTER, club.cat.id):
        opening = partial(seat_players, seats=seats, abandoned=club.ann.id)
        await club.services.battles.create(Terms(stock_scenario("duel")), venue, organiser, opening)
    await club.services.tasks.idle()
    assert "Only the organiser" in await club.ask(club.cat, "battle seat", player=club.dan, battle="2")
    await club.slash(club.cat, "battle seat", player=club.dan, battle="3")
    await club.press(club.dan, "Take the seat")
    assert (await club.match(3)).seat_of(club.dan.id).side == "red"


async def all_that_is_shown(club, member, buttons):
    """Every look, completion, button and DM that could show a picture."""
    ship = (await club.ships("red"))[0]
    results = [
        await club.slash(member, command, **options)
        for command, options in (
            ("picture", {}),
            ("briefing", {}),
            ("ship", {"name": ship.id}),
            ("ship", {"name": ship.design.name}),
            ("odds", {}),
            ("range", {"a": ship.id, "b": "30,30"}),
            ("orders", {}),
            ("orders", {"text": "status"}),
            ("suggest", {}),
            ("battle status", {}),
            ("battle replay", {"side": "red"}),
        )
    ]
    results += [await member.click(shown(results[0]), label=label) for label in labels(shown(results[0]))]
    results += [await member.click(message, label=label) for message, label in buttons]
    seen = []
    for result in results:
        text = said(result)
        seen.append("refused" if "not playing" in text or "for the players" in text else text)
        seen += [await file.read() for one in answers(result) for file in one.message.attachments]
    for command, option in (("ship", "name"), ("odds", "ship"), ("odds", "target"), ("range", "a")):
        seen.append(await member.autocomplete(club.thread, command, option, ""))
    return [*seen, await club.dm(member, "picture")]


async def test_an_organiser_sees_just_what_a_spectator_does(club):
    await begin(club, scenario="hunt")
    await club.play(until="1.plot")
    await club.slash(club.cat, "battle extend")
    assert club.dms(club.cat) == []
    post = club.last_with("My orders")
    buttons = [(post, label) for label in labels(post)]
    seen = await all_that_is_shown(club, club.cat, buttons)
    assert seen == await all_that_is_shown(club, club.dan, buttons)
    assert "What spectators see" in seen[0] and seen.count("refused") >= 6
