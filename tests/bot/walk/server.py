"""The simulated server as its members see it: where they can act, and every control that the bot has sent them."""

from collections import defaultdict, deque
from typing import NamedTuple

import discord
from simcord import ChannelHandle, ResponseMessage
from simcord.components import walk_components
from simcord.interactions import command_leaves

from bot.app import HANDLERS
from bot.display.routes import read_route

NAMES = ("ann", "bob", "cat", "dan", "e_v*e", "fay 🚀")
KEPT_MESSAGES, KEPT_THREADS, KEPT_CONTROLS = 30, 12, 25


class Control(NamedTuple):
    message: object
    reader: int | None
    item: dict
    route: object

    @property
    def kind(self):
        return type(self.route).__name__


class Server:
    def __init__(self, env):
        self._env, self._backend = env, env.backend
        self.guild = env.create_guild()
        self.channels = [self.guild.create_text_channel(name) for name in ("battles", "general")]
        role = self.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))
        self.manager = self.guild.add_member(env.create_user("mod"), roles=[role])
        self.members = [*(self.guild.add_member(env.create_user(name)) for name in NAMES), self.manager]
        self.commands = {
            " ".join(path): leaf.get("options", [])
            for command in env.bot.tree.get_commands()
            for path, leaf in command_leaves(command.to_dict(env.bot.tree))
        }
        self.routes = list(HANDLERS)
        self._by_tag = {kind.__struct_config__.tag: [kind] for kind in self.routes}
        self.controls = defaultdict(lambda: deque(maxlen=KEPT_CONTROLS))
        """The latest of each kind, however stale."""

    def member(self, user):
        return next(member for member in self.members if member.id == user)

    def place(self, channel):
        found = self._backend.channels.get(channel)
        return found and ChannelHandle(self._env, self.guild, found)

    @property
    def threads(self):
        return [thread for channel in self.channels for thread in channel.threads]

    def route(self, custom_id):
        route = read_route(custom_id, self._by_tag.get(custom_id.split(":")[0], ()))
        assert route, f"error: nothing handles {custom_id}, which the bot sent"
        return route

    def controls_of(self, message, reader):
        items = [item for item in walk_components(message.components) if "custom_id" in item]
        return [Control(message, reader, one, self.route(one["custom_id"])) for one in items if not one.get("disabled")]

    def note(self, sent):
        """Gives the controls of those messages."""
        fresh = [control for one in sent for control in self.controls_of(one.message, one.reader)]
        for control in fresh:
            self.controls[control.kind].append(control)
        return fresh

    def still_has(self, control):
        message = control.message
        there = message.id in self._backend.messages.get(message.channel_id, ())
        return there and control.item in walk_components(message.components)

    def handle(self, message):
        return ResponseMessage(self._env, message)

    def dms(self, member):
        return list(self._backend.messages[member.user.dm_channel.id].values())

    def tidy(self, in_use):
        """Drops the oldest of everything that simcord keeps, so that a late step costs no more than an early one."""
        backend = self._backend
        for thread in sorted({thread.id for thread in self.threads} - in_use)[:-KEPT_THREADS]:
            backend.delete_channel(thread)
        pressable = {control.message.id for controls in self.controls.values() for control in controls}
        for messages in backend.messages.values():
            for key in list(messages)[:-KEPT_MESSAGES]:
                if key not in pressable:
                    del messages[key]
        for kept in (backend.transcript, backend.http_requests, backend.cdn._blobs, backend.interactions):
            kept.clear()
        backend.interaction_tokens.clear()
