"""The real service, database and delivery worker, with a file in place of Discord."""

import asyncio
import json
import math
import multiprocessing
import random
import signal
import time
from functools import partial
from pathlib import Path

from sqlalchemy import func, select
from typer.testing import CliRunner

from bot.cli import app
from bot.display.message import Destination
from bot.matches.actions import lobby, order_entry, seating
from bot.matches.model.incoming import Incoming
from bot.matches.model.meeting import Venue
from bot.matches.model.terms import Terms
from bot.service.wiring import Services
from bot.storage.schema import sent
from rules.files.stock import stock_scenario
from tests.bot.club import load_match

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
        self.posts.append({"id": time.time_ns(), "to": str(destination), "nonce": nonce, "text": post.text})
        append(self.path, self.posts[-1])
        return self.posts[-1]["id"]

    async def edit(self, destination, message_id, post):
        return True

    async def delete(self, destination, message_id):
        pass

    async def set_line(self, destination, message_id, line):
        pass

    async def open_thread(self, channel, name):
        return time.time_ns()

    async def rename(self, thread, name_after):
        pass

    async def set_archived(self, thread, archived):
        pass

    async def find(self, destination, post, since):
        return [one["id"] for one in self.posts if (one["to"], one["text"]) == (str(destination), post.text)]


async def open_services(url, sender, now=time.time, lanes=None):
    services = Services(url, sender, now, lanes=lanes)
    await services.open()
    await services.outbox_worker.deliver_all()
    services.deadlines.release()
    return services


def seat_both(change):
    lobby.open_lobby(change)
    seating.join(change, BLUE)


async def start_duel(services, number=1):
    terms, place = Terms(stock_scenario("duel")), Venue(1, 2, 1000 + number)

    return (await services.battles.create(terms, place, RED, seat_both)).listing.id


async def prompt_of(services, battle, user, moment):
    mine = (
        (sent.c.battle_id == battle)
        & (sent.c.destination == str(Destination("user", user)))
        & (sent.c.moment == str(moment))
    )
    return await services.database.value(select(func.min(sent.c.message_id)).where(mine))


def reply(services, user, prompt, text):
    return partial(services.dm_orders.receive, Incoming(time.time_ns(), user, text, services.now(), prompt))


async def halfturn(url, *arguments):
    return await asyncio.to_thread(CliRunner().invoke, app, list(map(str, arguments)), env={"DATABASE_URL": url})


async def play_to_the_end(services, battle, last_turn=math.inf):
    while (match := await load_match(services, battle)).live and match.moment.turn <= last_turn:
        for seat in match.owing:
            await services.battles.act(battle, partial(order_entry.give, user=seat.user, text="ready turn"))
        await services.tasks.idle()


async def play_out(services, battle):
    await play_to_the_end(services, battle)
    return await services.battles.replay(battle, None, RED)


async def kill_at_random(child, arguments, lifetimes):
    """Starts the child again and again, killing it within each lifetime of its saying that it is running."""
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([child.__module__, "rules.captain.commanders"])
    rng = random.Random(1)
    for longest in lifetimes:
        running = processes.Event()
        process = processes.Process(target=child, args=(*arguments, running))
        process.start()
        assert running.wait(60)
        await asyncio.sleep(rng.uniform(0, longest))
        process.kill()
        process.join()
        assert process.exitcode == -signal.SIGKILL, f"it ended by itself, with {process.exitcode}"
