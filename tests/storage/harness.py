"""The real service, database and delivery worker, with a file in place of Discord."""

import asyncio
import json
import time
from functools import partial
from pathlib import Path

from sqlalchemy import func, select
from typer.testing import CliRunner

from bot.cli import app
from bot.service import lobby, ordering, seating
from bot.service.hub import Hub
from bot.service.mail import Incoming
from bot.service.match import Place, Terms
from bot.storage.letters import to_user
from bot.storage.schema import sent
from rules.files.stock import stock_scenario

RED, BLUE = 101, 102


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()] if Path(path).exists() else []


def append(path, entry):
    # One write, so that a kill leaves a whole line or none.
    with Path(path).open("ab", buffering=0) as file:
        file.write(json.dumps(entry).encode() + b"\n")


class FileSender:
    """Appends each post to a file, and drops a repeated nonce as Discord does."""

    def __init__(self, path, honours_nonces=True):
        self.path, self.honours_nonces = path, honours_nonces
        self.posts = lines_of(path)

    async def send(self, destination, post, nonce):
        if repeats := [one["id"] for one in self.posts if one["nonce"] == nonce and self.honours_nonces]:
            return repeats[0]
        self.posts.append({"id": time.time_ns(), "to": destination, "nonce": nonce, "text": post.text})
        append(self.path, self.posts[-1])
        return self.posts[-1]["id"]

    async def edit(self, destination, message_id, post):
        return True

    async def find(self, destination, post, since):
        return [one["id"] for one in self.posts if (one["to"], one["text"]) == (destination, post.text)]


async def open_hub(url, sender, now=time.time):
    hub = Hub(url, sender, now)
    await hub.open()
    await hub.courier.deliver_all()
    hub.battles.release()
    return hub


async def start_duel(hub, number=1):
    terms, place = Terms(stock_scenario("duel")), Place(1, 2, 1000 + number)

    def begin(change):
        lobby.open_lobby(change, None, None, False)
        seating.join(change, BLUE, None)

    return (await hub.battles.create(terms, place, RED, begin)).id


async def prompt_of(hub, battle, user, moment):
    mine = (sent.c.battle_id == battle) & (sent.c.destination == to_user(user)) & (sent.c.moment == moment)
    return await hub.database.value(select(func.min(sent.c.message_id)).where(mine))


def reply(hub, user, prompt, text):
    return partial(hub.mail.receive, Incoming(time.time_ns(), user, text, hub.now(), prompt))


async def halfturn(url, *arguments):
    return await asyncio.to_thread(CliRunner().invoke, app, list(map(str, arguments)), env={"DATABASE_URL": url})


async def play_out(hub, battle):
    while (match := await hub.battles.read(battle)).live:
        for seat in match.owing:
            await hub.battles.act(battle, lambda change, seat=seat: ordering.give(change, seat.user, "ready turn"))
        await hub.tasks.idle()
    return await hub.battles.replay(match, None)
