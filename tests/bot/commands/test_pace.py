import re

import pytest

from rules.orders.order import spell, spell_words
from tests.bot.club import DAY, labels, said


def prompts(club, member):
    return [dm for dm in club.dms(member) if not dm.flags.suppress_notifications and "Ready" in labels(dm)]


@pytest.mark.parametrize(("pace", "a_turn"), [(None, 2), ("turn", 1)])
async def test_a_duel_takes_so_many_prompts_a_turn(club, pace, a_turn):
    await club.ann.slash(club.channel, "battle new", **({"pace": pace} if pace else {}))
    await club.slash(club.bob, "battle join")
    await club.play(until="1.plot")
    before = len(prompts(club, club.ann))
    await club.play(until="4.plot")
    assert 3 <= len(prompts(club, club.ann)) - before <= 3 * a_turn


async def test_a_server_sets_the_default_pace(club):
    assert "Default pace: turn" in said(await club.add_manager().slash(club.channel, "admin defaults", pace="turn"))
    await club.ann.slash(club.channel, "battle new")
    assert "Orders once a turn" in club.public_text()


async def start_melee(club):
    await club.ann.slash(club.channel, "battle new", scenario="melee")
    for member in (club.bob, club.cat):
        await club.slash(member, "battle join")
    await club.slash(club.ann, "battle start")
    match = await club.match()
    members = {member.id: member for member in (club.ann, club.bob, club.cat)}
    return [members[match.team(side)[0].user] for side in match.battle.state.sides]


async def test_all_are_asked_to_deploy_at_once_and_only_who_has_not_answered_is_asked_again(club):
    first, second, third = await start_melee(club)
    assert [len(prompts(club, one)) for one in (first, second, third)] == [1, 1, 1]
    early_prompt = prompts(club, third)[0]
    await club.env.advance_time(DAY / 2)
    await first.user.click(prompts(club, first)[0], label="Ready")
    assert [len(prompts(club, one)) for one in (first, second, third)] == [1, 2, 1]
    assert (await club.match()).clock.due == pytest.approx(club.services.now() + DAY, abs=5)
    await third.user.click(early_prompt, label="Ready")
    await second.user.click(prompts(club, second)[0], label="Ready")
    assert await club.moment() == "1.plot"
    assert len(prompts(club, third)) == 2


async def team_up(club):
    await club.begin(scenario="skirmish", pace="half")
    await club.slash(club.cat, "battle join", side="red")
    await club.press(club.ann, "Let them join")
    match = await club.match()
    return [match.commanded_by(match.seat_of(one.id)) for one in (club.ann, club.cat)]


async def test_all_means_ones_own_ships_and_a_teammates_orders_are_safe(club):
    anns, cats = await team_up(club)
    assert len(anns) == len(cats) == 2 and not set(anns) & set(cats)
    await club.dm(club.ann, "all -1; ready")
    await club.dm(club.cat, "all +2")
    assert "a teammate's" in await club.dm(club.cat, f"{anns[0]} +2")
    await club.dm(club.cat, "undo")
    assert sorted(map(spell, (await club.sheet("red"))["plot"])) == [f"{ship} -1" for ship in anns]


async def test_a_player_who_has_handed_over_every_ship_is_not_waited_for(club):
    _, cats = await team_up(club)
    assert "now commands" in await club.dm(club.cat, f"give {cats[0]} to <@{club.ann.id}>")
    assert club.cat.id in {seat.user for seat in (await club.match()).owing}
    await club.slash(club.cat, "battle give", ships="all", player=club.ann)
    assert {seat.user for seat in (await club.match()).owing} == {club.ann.id, club.bob.id}
    assert "has handed you" in club.dms(club.ann)[-1].content


async def test_a_near_miss_is_one_tap_from_what_was_meant(club):
    await club.begin(pace="half")
    assert "The nearest that works" in await club.dm(club.ann, "lanturn starbord 1; ready")
    assert await club.sheet("red") == {}
    await club.ann.user.click(club.dms(club.ann)[-1], label="Lantern turns 1 to starboard, then Ready")
    assert (await club.sheet("red"))["plot"][0].manoeuvre.turn == 1
    assert [seat.user for seat in (await club.match()).owing] == [club.bob.id]


async def test_status_picture_and_undo_work_as_dms(club):
    await club.begin(pace="half")
    assert "changed nothing" in await club.dm(club.ann, "undo")
    for text in ("P1", "S2+1; fire class 3 at " + next(iter((await club.match()).battle.view("red").contacts))):
        reply = await club.dm(club.ann, text)
    assert re.search(r"class-3 beams? \(beam1", reply)
    await club.dm(club.ann, "Undo")
    assert {window: [spell_words(one) for one in orders] for window, orders in (await club.sheet("red")).items()} == {
        "plot": ["P1"]
    }
    assert "waiting for you" in await club.dm(club.ann, "status?")
    assert "Red's picture" in await club.dm(club.ann, "/picture")
