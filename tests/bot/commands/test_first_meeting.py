"""The greeting, mentions, and the bot as one person installs it for themselves."""

import discord
import pytest
from simcord import interactions
from simcord.backend.serializers import guild_create_payload

from bot.app import HANDLERS
from bot.commands.battle import COMMANDS
from bot.commands.greeting import MENTION_INTERVAL
from bot.storage.heartbeat import beat
from tests.bot.club import IN_THIS_PROCESS, labels, menus, new_bot, said, shown

USER_INSTALL = 1


@pytest.fixture
def simcord_bot(database_url):
    return new_bot(database_url, lanes=IN_THIS_PROCESS)


@pytest.fixture
def installed_by_the_user(monkeypatch):
    base_payload = interactions.base_payload

    def personal(*arguments, **options):
        record, payload = base_payload(*arguments, **options)
        return record, payload | {"authorizing_integration_owners": {str(USER_INSTALL): str(options["user_id"])}}

    monkeypatch.setattr(interactions, "base_payload", personal)


def posts(channel, words="I am **Halfturn**"):
    return [one for one in channel.history() if words in one.content]


async def arrive(club):
    backend = club.env.backend
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[club.guild.id]))
    await club.env.settle()


async def test_a_server_is_greeted_once_where_the_buttons_work(club):
    club.guild = club.env.create_guild()
    await club.env.settle()
    club.ann, club.bob = (club.guild.add_member(member.user) for member in (club.ann, club.bob))
    everyone, bars = club.guild.default_role, ("send_messages", "create_public_threads", "view_channel")
    barred = [
        club.guild.create_text_channel(bar, overwrites={everyone: discord.PermissionOverwrite(**{bar: False})})
        for bar in bars
    ]
    club.channel = club.guild.create_text_channel("general")
    await arrive(club)
    await arrive(club)
    await club.restart(IN_THIS_PROCESS)
    (hello,) = posts(club.channel)
    assert not any(map(posts, barred))
    assert "/battle find" in said(await club.ann.click(hello, label="Help"))
    question = shown(await club.ann.click(hello, label="Find a game"))
    assert question.flags.ephemeral and not posts(club.channel, "is looking for a")
    assert "Nobody fits yet" in said(await club.ann.click(question, label="Live tonight"))
    assert posts(club.channel, "looking for a live game tonight")
    assert "Your tutorial is in" in said(await club.bob.click(hello, label="Tutorial"))
    assert "Battle 2 is open" in said(await club.bob.click(hello, label="Play the computer"))
    assert (await club.match(1)).live and (await club.match(2)).live


async def test_a_server_that_invited_a_stopped_bot_is_greeted_as_it_starts(club):
    await club.close()
    channel = club.env.create_guild().create_text_channel("general")
    await club.env.settle()
    assert not posts(channel)
    await club.restart(IN_THIS_PROCESS)
    assert len(posts(channel)) == 1


async def test_a_server_that_the_bot_was_already_in_is_not_greeted_by_an_upgrade(club):
    club.guild = club.env.create_guild()
    await club.env.settle()
    channel = club.guild.create_text_channel("general")
    await club.env.advance_time(60)
    await beat(club.services.database, club.services.now())
    await club.restart(IN_THIS_PROCESS)
    await arrive(club)
    assert not posts(channel)


async def test_one_who_keeps_mentioning_the_bot_does_not_silence_it_for_others(club):
    me, channel = f"<@{club.env.bot.user.id}>", club.guild.create_text_channel("chat")
    for _ in range(4):
        await club.env.advance_time(MENTION_INTERVAL)
        await club.ann.send(channel, me)
    assert len(posts(channel)) == 3
    await club.bob.send(channel, me)
    assert len(posts(channel)) == 4


async def test_a_mention_is_answered_but_not_too_often(club):
    me, robot = f"<@{club.env.bot.user.id}>", club.guild.add_member(club.env.create_user("robot", bot=True))
    club.channel = club.guild.create_text_channel("chat")
    await robot.send(club.channel, me)
    await club.ann.send(club.channel, "@everyone hello")
    assert not posts(club.channel)
    for member in (club.ann, club.bob):
        await member.send(club.channel, f"{me} what are you?")
    (hello,) = posts(club.channel)
    await club.env.advance_time(MENTION_INTERVAL)
    await club.bob.send(club.channel, "thanks", reply_to=hello)
    assert len(posts(club.channel)) == 1
    await club.begin()
    await club.ann.send(club.thread, f"{me} all +1")
    (answer,) = posts(club.thread, "did not count")
    assert labels(answer) == ["Orders"] and not await club.sheet("red")


async def test_commands_are_declared_for_a_personal_install_only_if_the_operator_allows_it(club, monkeypatch):
    def personal():
        tree = club.env.bot.tree
        return {one.name for one in tree.get_commands() if USER_INSTALL in one.to_dict(tree)["integration_types"]}

    assert not personal()
    monkeypatch.setattr(discord.AppInfo, "user_integration_config", object())
    await club.restart(IN_THIS_PROCESS)
    assert {"tutorial", "battle", "picture"} <= personal() and not {"league", "admin", "say"} & personal()


def test_the_battle_group_is_within_discords_limits(simcord_bot):
    def size(part):
        own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(size, [*part.get("options", []), *part.get("choices", [])]))

    assert size(COMMANDS.top_level[0].to_dict(simcord_bot.tree)) <= 8000


async def test_a_server_that_lacks_the_bot_gets_directions(club, installed_by_the_user):
    assert "Halfturn" in said(await club.ann.slash(club.channel, "help"))
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.env.settle()
    result = await club.ann.slash(club.channel, "tutorial")
    assert "not in this server" in result.response.content and not club.channel.threads
    assert not await club.ann.autocomplete(club.channel, "tutorial", "rules", "")


async def test_the_computer_is_played_in_a_dm_that_discord_will_not_let_the_bot_write_to(club, installed_by_the_user):
    user = club.env.create_user("loner")
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50278, times=None)

    def last(label):
        return next(one for one in reversed(user.dm_channel.history()) if label in labels(one))

    assert "play the computer" in said(await user.slash("battle new", play=False))
    await user.slash("battle new", points=150, difficulty="easy")
    picker = shown(await user.click(last("Pick a fleet"), label="Pick a fleet"))
    await user.click(picker, label="Pick for me")
    await user.click(last("Ready"), label="Ready")
    match = await club.match()
    assert (match.venue, match.terms.deadline, match.moment.window) == (None, None, "plot")
    assert "turn 1" in last("Ready").content
    await club.env.advance_time(2 * 86_400)
    assert (await club.match()).players[0].dm_closed
    before = last("Ready")
    await user.click(before, label="Ready")
    assert last("Ready").id != before.id


async def test_the_computer_takes_a_side_that_is_added_in_a_dm(club):
    user = club.ann.user
    await user.slash("battle new", points=150)
    panel = shown(await user.slash("battle terms"))
    await user.click(panel, label="More")
    panel = next(one for one in user.dm_channel.history(viewer=user) if one.id == panel.id)
    menu = next(menu for placeholder, menu in menus(panel).items() if placeholder.startswith("Sides"))
    await user.select(panel, ["3"], custom_id=menu.custom_id)
    match = await club.match()
    assert len(match.sides) == 3 and not match.open_sides


def test_no_two_kinds_of_button_share_a_tag():
    assert len({kind.__struct_config__.tag for kind in HANDLERS}) == len(HANDLERS)
