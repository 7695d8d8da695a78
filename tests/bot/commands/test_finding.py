import asyncio
import json

import discord
import pytest
from sqlalchemy import insert

from bot.finding.offer import EVENING_LIFE, KEPT_EXPIRED, LIFE, LIVE_LIFE, LIVE_PATIENCE, PATIENCE
from bot.runtime.refusal import Refused
from bot.service.finding import NOTICE_BURST
from bot.service.moving import move_to
from bot.storage.schema import ratings
from tests.bot.club import HOUR, IN_THIS_PROCESS, labels, new_bot, said, shown


@pytest.fixture
def simcord_bot(database_url):
    return new_bot(database_url, lanes=IN_THIS_PROCESS)


async def find(club, member, channel=None, **options):
    return said(await member.slash(channel or club.channel, "battle find", **options))


def notices(club, channel=None):
    public = [one for one in (channel or club.channel).history() if not one.flags.ephemeral]
    return [one for one in public if " game" in one.content]


async def press(club, member, label, which=-1):
    return said(await member.click(notices(club)[which], label=label))


async def offers(club):
    return await club.services.finding.store.in_guild(club.guild.id)


async def players(club, battle=1):
    return [seat.user for seat in (await club.match(battle)).seats]


async def rate(club, **skills):
    rows = [{"guild_id": club.guild.id, "user_id": getattr(club, name).id, "mu": mu} for name, mu in skills.items()]
    await club.services.database.run(insert(ratings).values([row | {"sigma": 1, "battles": 9} for row in rows]))


async def test_an_offer_outlives_a_restart_and_is_accepted_by_another_person(club):
    assert "Nobody fits yet" in await find(club, club.ann, size="300 points", rules="standard")
    assert "replaces your last" in await find(club, club.ann, size="300", rules="Standard")
    (notice,) = notices(club)
    assert notice.content.split("\n")[:5] == [
        f"{club.ann.mention} is looking for a game.",
        "- Our own fleets, of 300 points",
        "- Standard Full Thrust",
        "- 24 hours to answer each time",
        "- Orders once a turn; guns fire by themselves unless ordered",
    ]
    assert "They would also play another deadline or pace" in notice.content
    await club.restart(IN_THIS_PROCESS)
    assert f"Looking for a game\n{club.ann.mention}" in said(await club.bob.slash(club.channel, "battle list"))
    assert "your own offer" in await press(club, club.ann, "Accept")
    assert "Only whoever made" in await press(club, club.bob, "Withdraw")
    await find(club, club.bob, size="duel")
    assert f"You play {club.ann.mention} in battle 1" in await press(club, club.bob, "Accept", 0)
    assert await players(club) == [club.ann.id, club.bob.id] and (await club.match()).terms.points == 300
    assert club.thread.name == "300-point battle · ann v bob"
    assert {one.id for one in club.posts()[0].mentions} == {club.ann.id, club.bob.id}
    assert "found a game" in notices(club)[0].content and notices(club)[1].content.endswith("found a game.")
    assert not await offers(club) and not any(map(labels, notices(club)))


async def test_the_nearest_rating_that_fits_is_matched_on_what_both_asked_for(club):
    await rate(club, ann=33, bob=28, cat=27, dan=27)
    await find(club, club.ann, size="duel", deadline="2 days")
    await find(club, club.bob, size="400", deadline="2 days")
    await find(club, club.cat, deadline="live")
    assert f"You play {club.bob.mention}" in await find(club, club.dan, deadline="a turn a day", pace="turn")
    terms = (await club.match()).terms
    assert (terms.points, terms.deadline, terms.pace) == (400, 2 * 86_400, "turn")


async def test_far_ratings_wait_for_someone_nearer_and_are_then_matched_unasked(club):
    await rate(club, ann=35, cat=34, dan=15)
    await find(club, club.ann, size="300")
    assert "ratings are 400 apart" in await find(club, club.bob, size="300")
    assert f"You play {club.ann.mention}" in await find(club, club.cat)
    await club.env.advance_time(HOUR)
    await find(club, club.dan)
    await club.restart(IN_THIS_PROCESS)
    await club.env.advance_time(PATIENCE - HOUR + 1)
    assert set(await players(club, 2)) == {club.bob.id, club.dan.id} and not await offers(club)
    assert not any("no answer" in one.content for one in club.dms(club.bob))


async def test_the_wait_for_a_near_rating_can_be_skipped_but_never_leads_out_of_sight(club):
    await rate(club, ann=35, cat=35)
    closed = {club.cat: discord.PermissionOverwrite(view_channel=False)}
    private = club.guild.create_text_channel("private", overwrites=closed)
    await find(club, club.cat, size="200", deadline="live")
    await club.env.advance_time(120)
    await find(club, club.dan, private, size="200", deadline="live")
    await club.env.advance_time(LIVE_PATIENCE - 119)
    assert "no answer yet" in club.dms(club.cat)[-1].content and not private.threads
    await find(club, club.ann, size="300")
    answer = shown(await club.bob.slash(club.channel, "battle find", size="300", deadline="2 days"))
    assert f"You play {club.ann.mention}" in said(await club.bob.click(answer, label="Match me now"))
    assert (await club.match()).terms.deadline == 2 * 86_400
    assert "has ended" in said(await club.bob.click(answer, label="Match me now"))


async def test_an_old_offer_of_any_game_is_not_matched_for_a_live_one(club):
    await find(club, club.ann)
    await club.env.advance_time(LIVE_LIFE)
    assert "Nobody fits" in await find(club, club.bob, deadline="live")


async def test_one_person_cannot_fill_a_channel_with_offers(club):
    for step in range(NOTICE_BURST + 1):
        answer = await find(club, club.ann, size=str(300 + step))
    assert "too many offers" in answer and len(notices(club)) == NOTICE_BURST and len(await offers(club)) == 1


async def test_one_who_erases_their_data_while_a_thread_is_made_gets_no_battle(club, monkeypatch):
    await find(club, club.ann)
    open_thread = club.services.sender.open_thread

    async def erasing_first(channel, name):
        monkeypatch.undo()
        await club.services.finding.forget(club.bob.id)
        return await open_thread(channel, name)

    monkeypatch.setattr(club.services.sender, "open_thread", erasing_first)
    await find(club, club.bob)
    assert [offer.people for offer in await offers(club)] == [[club.ann.id]]


async def test_a_live_offer_brings_the_computer_and_soon_expires(club):
    await find(club, club.ann, deadline="live")
    await find(club, club.bob, deadline="3 days")
    await club.ann.user.slash("quiet", away="2 days")
    await club.env.advance_time(LIVE_PATIENCE + 1)
    assert club.dms(club.ann)[-1].flags.suppress_notifications
    assert "no answer yet" in club.dms(club.ann)[-1].content and not club.dms(club.bob)
    assert "for whoever made" in await press(club, club.cat, "Play the computer", 0)
    await club.env.advance_time(LIVE_LIFE)
    assert "nobody came" in notices(club)[0].content and labels(notices(club)[0]) == ["Play the computer"]
    assert "Nobody fits" in await find(club, club.cat, deadline="live")
    assert "withdrawn" in await find(club, club.cat, withdraw=True)
    answer = await club.ann.user.click(club.dms(club.ann)[-1], label="Play the computer")
    assert "You play the computer" in said(answer) and (await club.match()).live
    await club.ask(club.ann, "battle cancel")
    await club.env.advance_time(LIFE + KEPT_EXPIRED)
    assert not await offers(club)


async def test_a_live_offer_is_not_begun_until_its_maker_is_here(club):
    await find(club, club.ann, deadline="live")
    await find(club, club.bob)
    assert (await club.match()).ready_check.missing == [club.ann.id]


async def test_an_offer_for_tonight_stands_the_evening_and_the_channel_says_whom_it_waits_for(club):
    assert "You need not wait here" in await find(club, club.ann, deadline="This evening")
    await club.env.advance_time(EVENING_LIFE - 60)
    assert "when they press Here" in await find(club, club.bob, deadline="live")
    card = next(one for one in club.channel.history() if "is gathering" in one.content)
    assert f"It waits for {club.ann.mention} to press **Here**." in card.content
    await club.cat.click(card, label="Here")
    assert not (await club.match()).live
    await club.ann.click(card, label="Here")
    assert (await club.match()).live and not any("It waits" in one.content for one in club.channel.history())


async def test_nobody_is_matched_with_one_who_has_left_or_out_of_sight(club):
    closed = {club.bob: discord.PermissionOverwrite(view_channel=False)}
    private = club.guild.create_text_channel("private", overwrites=closed)
    await find(club, club.ann, private)
    assert "Nobody fits" in await find(club, club.bob)
    club.guild.remove_member(club.ann)
    club.guild.remove_member(club.bob)
    assert "Nobody fits" in await find(club, club.cat)
    assert "no longer here" in notices(club, private)[0].content and not club.channel.threads


async def test_a_full_player_is_neither_matched_nor_let_accept(club, monkeypatch):
    monkeypatch.setattr("bot.service.starting.MAX_OPEN_BATTLES", 1)
    await find(club, club.ann)
    for member in (club.ann, club.bob):
        await member.slash(club.channel, "battle new", deadline="none")
    assert "which is the limit" in await press(club, club.bob, "Accept") and await offers(club)
    assert "as many open battles" in await press(club, club.cat, "Accept") and not await offers(club)
    assert "has ended" in club.dms(club.ann)[-1].content and len(club.channel.threads) == 2


async def test_a_match_whose_thread_fails_is_opened_after_a_restart_for_its_first_taker(club, monkeypatch):
    # simcord would wait out a shorter time.
    monkeypatch.setattr("bot.service.offer_opening.OPENING_RETRY", HOUR)
    await find(club, club.ann, size="300")
    club.env.inject_error("POST", "/channels/*/threads", status=503, times=1)
    assert "I will keep trying" in await press(club, club.bob, "Accept")
    assert "just taken" in await press(club, club.cat, "Accept")
    assert "already opening" in await press(club, club.ann, "Withdraw")
    await club.restart(IN_THIS_PROCESS)
    await club.env.advance_time(HOUR)
    assert await players(club) == [club.ann.id, club.bob.id] and len(club.channel.threads) == 1


@pytest.mark.races
async def test_two_who_accept_at_once_get_one_battle(club):
    await find(club, club.ann, size="300")
    (offer,) = await offers(club)
    with club.env.time_context():
        takers = [club.services.finding.accept(offer.id, member.id) for member in (club.bob, club.cat)]
        outcomes = await asyncio.gather(*takers, return_exceptions=True)
    await club.env.settle()
    assert sum(isinstance(one, Refused) for one in outcomes) == 1 and len(club.channel.threads) == 1


async def test_an_offer_ends_where_discord_allows_no_thread(club):
    await find(club, club.ann)
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013, times=1)
    assert "cannot open a battle in its channel" in await press(club, club.bob, "Accept")
    assert not await offers(club)


async def test_bad_options_get_one_answer_and_leave_no_offer(club, monkeypatch):
    answer = await find(club, club.ann, size="huge", deadline="soon")
    assert "The size is duel, skirmish or carriers" in answer and "deadline" in answer
    assert "ask there" in said(await club.ann.user.slash("battle find"))
    assert "no offer" in await find(club, club.ann, withdraw=True) and not notices(club)
    monkeypatch.setattr("bot.service.finding.MOST_OFFERS", 1)
    await find(club, club.ann, size="duel")
    assert "which is the limit" in await find(club, club.bob, size="skirmish")


async def test_an_offer_is_disclosed_moved_erased_and_goes_with_the_bot(club):
    await find(club, club.ann, size="duel", deadline="20:00 UTC")
    await find(club, club.bob, size="skirmish")
    disclosure = shown(await club.ann.slash(club.channel, "privacy"))
    (offer,) = json.loads(await disclosure.attachments[0].read())["offers"]
    assert offer["wishes"]["size"] == "duel"
    sure = await club.ann.click(disclosure, label="Erase my data")
    await club.ann.click(shown(sure), label="Yes, erase it all")
    assert notices(club)[0].content == "An offer of a game was withdrawn."
    club.env.backend.delete_message(club.channel.id, notices(club)[1].id)
    await move_to(club.services.database, club.env.backend.application_id, club.services.now())
    await club.restart(IN_THIS_PROCESS)
    assert labels(notices(club)[-1]) == ["Accept", "Withdraw"]
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.env.settle()
    assert not await offers(club)


async def test_the_join_button_in_the_channel_follows_its_lobby(club):
    def card():
        return [one for one in club.channel.history() if "is gathering" in one.content][-1]

    await club.ann.slash(club.channel, "battle new", points=300, opponent=club.bob)
    assert "kept for someone else" in said(await club.cat.click(card(), label="Join"))
    assert f"<#{club.thread.id}>" in said(await club.bob.click(card(), label="Join")) and not labels(card())
    await club.ask(club.bob, "battle leave")
    panel = shown(await club.slash(club.ann, "battle terms"))
    await club.choose(club.ann, panel, "Deadline", "3 days")
    assert "3 days" in card().content
    assert "Agree" in labels(shown(await club.cat.click(card(), label="Join")))
    assert "It begins when every side has a fleet and everyone has agreed." in card().content
    await club.ask(club.ann, "battle cancel")
    assert not any("Join" in labels(one) for one in club.channel.history())
