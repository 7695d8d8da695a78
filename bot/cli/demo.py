"""`halfturn demo`: the real bot on simcord's browser preview, which listens on loopback only."""

import asyncio
import tempfile
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import simcord

from bot.app import create_bot
from bot.matches.messages import refusals
from bot.matches.model.terms import ServerSettings
from bot.matches.tutorial.syllabus import syllabus
from bot.runtime.refusal import Refused
from rules.basics.lesson_names import Lesson
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice, read_rules
from rules.files.stock import stock_scenario

_SETTLE_SECONDS = 60
_IN_A_BATTLE = "Use the buttons in the last message. /battle new starts another battle there."
_IN_THE_CHANNEL = (
    "Press Join, or use /battle find from each seat. The page cannot show a thread, so play a battle by /picture."
)


class _Opening(NamedTuple):
    title: str | None
    """Of a scenario; None for the tutorial."""
    rules: RuleChoice
    in_a_lobby: bool = False
    """It waits there, with the set-up panel open."""
    in_the_channel: bool = False
    """The page shows the channel, where the bot has just arrived and Rival has opened a lobby."""
    lesson: Lesson = "basics"


def _opening(scenario: str | None, rules: str | None) -> _Opening:
    asked = None if rules is None else read_rules(rules)
    if not scenario:
        return _Opening(None, asked or DEFAULT_RULES)
    stock = stock_scenario(scenario)
    return _Opening(stock.name, stock.rules_for(asked))


def run_demo(
    scenario: str | None,
    lesson: Lesson | None,
    rules: str | None,
    lobby: bool,
    two_seats: bool,
    dm: bool,
    channel: bool,
    port: int | None,
    browser: bool,
) -> None:
    opening = _opening(scenario or ("duel" if two_seats or lobby or channel else None), rules)
    opening = opening._replace(in_a_lobby=lobby, in_the_channel=channel, lesson=lesson or "basics")
    if lesson and opening.title:
        raise Refused("--lesson is part of the tutorial, so it goes only with --rules and --dm")
    if not syllabus(opening.lesson).suits(opening.rules):
        raise Refused(refusals.NO_SENSORS_TO_TEACH)
    if channel and (dm or lobby):
        raise Refused("the page shows one place, so leave out --dm and --lobby with --channel")
    if dm and (lobby or (scenario and stock_scenario(scenario).size)):
        raise Refused("terms and fleets are chosen in the thread, which --dm does not show; leave it out")
    if two_seats and dm:
        raise Refused("--dm shows one seat, so the other must be the computer's; leave out --two-seats")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, suppress(KeyboardInterrupt):
        asyncio.run(_serve(Path(folder), opening, two_seats or channel, dm, port, browser))


async def _serve(folder: Path, opening: _Opening, two_seats: bool, dm: bool, port: int | None, browser: bool) -> None:
    title, rules, in_a_lobby, in_the_channel, lesson = opening
    bot = create_bot(f"sqlite:///{folder / 'demo.db'}")
    async with simcord.run(bot, settle_timeout=_SETTLE_SECONDS, check_errors=False) as env:
        try:
            env.backend.bot_user.name = "Halfturn"
            guild = env.create_guild("Halfturn demo")
            # Before the bot has a turn to run, so that it has somewhere to say hello.
            channel = guild.create_text_channel("battles")
            await bot.services.servers.save(guild.id, ServerSettings(rules=rules))
            players = [guild.add_member(env.create_user(name)) for name in ("Captain", "Rival")[: 1 + two_seats]]
            user = players[0].user
            if in_the_channel:
                await env.settle()
                await players[1].slash(channel, "battle new", scenario=title, deadline="none", sides=2)
            elif in_a_lobby:
                await players[0].slash(channel, "battle new", scenario=title)
                await players[0].slash(channel.threads[0], "battle terms")
            elif title:
                seats = {"sides": 2} if two_seats else {"computer": True}
                await players[0].slash(channel, "battle new", scenario=title, deadline="none", **seats)
            else:
                asked = {"rules": rules.value, "lesson": lesson}
                await (user.slash("tutorial", **asked) if dm else players[0].slash(channel, "tutorial", **asked))
            for player in [] if in_the_channel else players[1:]:
                await player.slash(channel.threads[0], "battle join")
            place = channel if in_the_channel else user.dm_channel if dm else channel.threads[0]
            page = env.preview(place, viewers=[user] if dm else players, layout="channel", port=port)
            async with page as preview:
                print(f"{title or 'The tutorial'} is ready, on a simulated Discord: {preview.url}", flush=True)
                print(_IN_THE_CHANNEL if in_the_channel else _IN_A_BATTLE, flush=True)
                if in_the_channel:
                    print(f"It has no mention picker, so mention the bot as <@{env.backend.bot_user.id}>.", flush=True)
                print("Ctrl-C ends it, and nothing is kept.", flush=True)
                if two_seats:
                    print("Change seats with the page's viewer menu.", flush=True)
                if browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await preview.wait_closed()
        finally:
            await bot.services.close()
