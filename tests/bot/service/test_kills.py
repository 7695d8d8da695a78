"""kill -9 at random moments of order entry, resolution and delivery."""

import asyncio
import os
import re

import msgspec
import pytest
from sqlalchemy import select

from bot.matches.stored import read_history
from bot.storage.schema import inbox, sent
from rules.advice.running_on import has_fighting
from rules.captain.commanders import captain
from rules.orders.order import spell
from rules.referee.record import make_record, read_record
from rules.verify import verify
from rules.views.view import PUBLIC
from tests.bot.club import IN_THIS_PROCESS, load_match
from tests.bot.service.harness import (
    FileSender,
    append,
    kill_at_random,
    lines_of,
    open_services,
    prompt_of,
    reply,
    start_duel,
)
from tests.reasons import said
from tests.thoroughness import runs

KILLS = runs(25, 100)


async def play_on(url, folder, running):
    """Two players who never repeat an order that was acknowledged, so that losing one would show."""
    services = await open_services(url, FileSender(folder / "posts"), lanes=IN_THIS_PROCESS)
    acknowledged = {tuple(ack["key"]) for ack in lines_of(folder / "acks")}
    running.set()
    while True:
        battles = [one.id for one in await services.battles.store.in_guild(1)] or [
            await start_duel(services, len(acknowledged))
        ]
        match = await load_match(services, battles[0])
        seat = match.owing[0] if match.live and match.owing else None
        prompt = seat and await prompt_of(services, match.id, seat.user, match.moment)
        if not prompt:
            await asyncio.sleep(0.005)
            continue
        key, view = (match.id, str(match.moment), seat.side), match.battle.view(seat.side)
        if key not in acknowledged and view.fleet:
            text = f"{captain(view)}\n{view.fleet[0].id} emergency 1 life"
            await reply(services, seat.user, prompt, text)()
            append(folder / "acks", {"key": key, "last": text.split("\n")[-1]})
            acknowledged.add(key)
        else:
            await reply(services, seat.user, prompt, "ready")()


def child(url, folder, running):
    asyncio.run(play_on(url, folder, running))


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
async def test_nothing_is_lost_doubled_or_reordered(database_url, tmp_path):
    # On a busy machine, lives grow until one is long enough for an order.
    lifetimes = (0.3 if (tmp_path / "acks").exists() else 0.3 + life / 10 for life in range(KILLS))
    await kill_at_random(child, (database_url, tmp_path), lifetimes)

    services = await open_services(database_url, FileSender(tmp_path / "posts"))
    await asyncio.sleep(0.1)
    await services.tasks.idle()
    acks, posts = lines_of(tmp_path / "acks"), lines_of(tmp_path / "posts")
    assert acks
    for battle in {ack["key"][0] for ack in acks}:
        match, history = await load_match(services, battle), read_history(await services.battles.store.journal(battle))
        played = {done.moment: done for done in history}
        assert len(played) == len(history)
        for ack in (ack for ack in acks if ack["key"][0] == battle):
            _, moment, side = ack["key"]
            orders = (
                played[moment].orders[side] if moment in played else match.battle.sheet(side)[match.battle.state.window]
            )
            assert ack["last"] in map(spell, orders)
        record = read_record(msgspec.json.encode(make_record(match.seed, match.sealed_setup, history)).decode())
        assert said(verify(record).faults) == (["the record stops before the end of the battle"] if match.live else [])
        check_reports(match, played, posts)
    # The sender drops a repeated nonce, as Discord does, so a post that went twice would have had two.
    receipts = await services.database.rows(select(sent.c.message_id))
    assert sorted(row.message_id for row in receipts) == sorted(post["id"] for post in posts)
    answers = [post for post in posts if "-# Battle " in post["text"]]
    assert len(answers) == len(await services.database.rows(select(inbox))), "each DM is answered exactly once"
    await services.close()


def check_reports(match, played, posts):
    """Every fire phase with a shot is reported once, in order, and each player's prompts only ever move forward."""
    thread = [post["text"] for post in posts if post["to"] == f"channel:{match.venue.thread}"]
    reported = [
        found.groups() for text in thread if (found := re.match(r"\*\*Turn (\d+), (first|second) half\*\*", text))
    ]
    halves = {"fire1": "first", "fire2": "second"}
    fought = (moment.partition(".") for moment, done in played.items() if has_fighting(done.facts(PUBLIC)))
    assert reported == sorted(set(reported), key=lambda title: (int(title[0]), title[1]))
    assert {(turn, halves[window]) for turn, _, window in fought if window in halves} <= set(reported)
    tasks = ["your move", "mid-turn fire", "mid-turn", "end-of-turn fire", "damage control"]
    for seat in match.players:
        heads = (
            re.match(rf".*\(battle {match.id}\) · turn (\d+) · (.*)", p["text"])
            for p in posts
            if p["to"] == f"user:{seat.user}"
        )
        prompts = [(int(head[1]), tasks.index(head[2].partition(" · ")[0])) for head in heads if head]
        assert prompts == sorted(set(prompts))
        turns_opened = 0 if match.moment.window == "deploy" else match.moment.turn
        assert [turn for turn, window in prompts if not window] == list(range(1, turns_opened + 1))
