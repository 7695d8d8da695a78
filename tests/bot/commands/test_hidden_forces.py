"""The sensor war and the carrier battle, through the real bot."""

import re

import pytest
import simcord

from rules.basics.windows import Moment
from tests.bot.club import Club, answers, new_bot, shown

SCENARIO = """
table = [220, 120]
start_velocity = 4
ship = [
    {{ side = "red", design = "Rampart", at = [40, 60], heading = 3, velocity = 2 }},
    {{ side = "blue", design = "Rampart", at = [74, 60], heading = 9, velocity = 2 }},
    {{ side = "blue", design = "{cloaked}", at = [{x}, 30], heading = 12, velocity = 4, cloaked = 3 }},
    {ship}
]
decoy = [{decoy}]
"""
FAR = 'side = "blue", at = [190, 70], heading = 9, velocity = 4'
SECRETS = {
    "decoy": SCENARIO.format(cloaked="Whisper", x=150, ship="", decoy=f"{{ {FAR}, signature = 50 }}"),
    "warship": SCENARIO.format(cloaked="Eclipse", x=170, decoy="", ship=f'{{ {FAR}, design = "Firebrand" }}'),
    "weasel": SCENARIO.format(
        cloaked="Whisper",
        x=120,
        decoy="",
        ship=f'{{ {FAR}, name = "W", mass = 12, hull = 3, thrust = 4, systems = ["weasel 60"] }}',
    ),
}


async def as_received(message):
    """Without the commitment, and the random token of a suggested order."""
    return {
        "text": re.sub(r"Commitment: \w+", "", message.content),
        "silent": message.flags.silent,
        "at": message.created_at,
        "components": re.sub(r"use:\w+", "", str([row.to_dict() for row in message.components])),
        "files": [(one.filename, one.description, await one.read()) for one in message.attachments],
    }


async def watch(url, secret):
    """All that red and a spectator get in two turns and a half."""
    async with simcord.run(new_bot(url, "pair"), settle_timeout=60) as env:
        club = Club(env, url)
        # Or the greeting would race the first command for an id.
        await env.settle()
        await club.dan.slash(club.channel, "battle new", file=("s.toml", SECRETS[secret].encode()), side="blue")
        await club.slash(club.ann, "battle join")
        own = await club.ships("blue")
        cloaked, far = (next(s.id for s in own if test(s)) for test in (lambda s: s.cloaked, lambda s: s.at[0] == 190))
        seen = []
        while (match := await club.match()).moment != Moment(3, "adjust"):
            await env.advance_time(30)
            if match.moment.window == "plot":
                await club.dm(club.dan, f"{far} S1; {cloaked} {'P1' if secret == 'decoy' else '+2'}")
                await club.dm(club.ann, f"ram fire {cloaked}; {far} +1; ram salvo at whisper")
                for member in (club.ann, club.cat):
                    asked = [await club.slash(member, "ship", name=name) for name in (cloaked, far)]
                    asked += [await club.slash(member, name) for name in ("picture", "odds", "battle status")]
                    asked.append(await club.press(member, "My orders"))
                    seen += [await as_received(answer.message) for result in asked for answer in answers(result)]
                    seen.append(await member.autocomplete(club.thread, "ship", "name", ""))
            for member in (club.ann, club.dan):
                if await club.moment() == str(match.moment):
                    await club.slash(member, "ready")
        assert " hits " in club.public_text()
        seen += [await as_received(one) for one in (*club.dms(club.ann), *club.posts(), *club.channel.history())]
        await club.close()
        assert not club.faults()
        return seen


@pytest.mark.parametrize("pair", [("decoy", "warship"), ("decoy", "weasel")])
async def test_blues_secrets_change_nothing_that_red_or_the_thread_gets(new_database, pair):
    one, other = [await watch(await new_database(), secret) for secret in pair]
    assert len(one) > 45
    assert one == other


async def test_cloaks_decoys_and_sweeps_from_discord(club):
    scenario = b"""
        table = [200, 100]
        start_velocity = 4
        ship = [
            { side = "red", design = "Watchtower", at = [10, 50], count = 3 },
            { side = "blue", design = "Mirage", at = [138, 50], heading = 9, velocity = 6 },
            { side = "blue", design = "Whisper", at = [170, 90], heading = 9 },
        ]"""
    await club.ann.slash(club.channel, "battle new", file=("s.toml", scenario), pace="full")
    await club.slash(club.bob, "battle join")
    assert "shows as a bogey" in await club.ask(club.bob, "picture")
    await club.dm(club.bob, "whisper cloak 3; mirage decoy1 +6; ready turn")
    await club.dm(club.ann, "ready")
    assert "last known at 170,90" in club.dms(club.ann)[-1].content
    assert "Your sweep rolls 12 dice" in await club.dm(club.ann, "all sweep; ready turn")
    news = "\n".join(dm.content for dm in club.dms(club.ann)[-2:])
    assert re.search(r"B\d+ proves to be \*\*a decoy", news)
    assert "is located" in news
    assert "Red has located" in club.dms(club.bob)[-1].content
    assert "located" not in club.public_text()
    assert shown(await club.slash(club.ann, "ship", name=(await club.ships("red"))[0].id)).attachments


async def test_a_carrier_battle_through_dms(club):
    await club.begin(scenario="carriers", turns=7)
    await club.play(until="2.plot")
    await club.play()
    assert any("Incoming on" in dm.content for dm in club.dms(club.ann))
    text = club.public_text()
    wanted = ("launches 18 fighters", "'s fighters", "point defence", "fighters from")
    assert [words for words in wanted if words not in text] == []
