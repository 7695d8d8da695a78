"""The bot: Discord's events, handed to the commands."""

import hashlib
import logging
from collections import deque
from collections.abc import Callable
from typing import Any

import discord
import msgspec
from discord import app_commands
from discord.ext import commands

from bot.commands import (
    about,
    admin,
    battle,
    finding,
    fleet,
    greeting,
    league,
    league_missions,
    league_rulings,
    opening,
    play,
    quiet,
    setting_up,
)
from bot.commands.caller import Caller
from bot.commands.client import UPLOAD_BURST, UPLOAD_INTERVAL, Client, Interaction, server_lacks_the_bot
from bot.commands.direct_messages import TOO_FAST, DirectMessages
from bot.commands.replies import explain, reply, unless_lost
from bot.delivery.discord_sender import PERMISSIONS, DiscordSender
from bot.delivery.ownership import check_ownership
from bot.display.routes import read_route
from bot.display.text.markup import well_formed
from bot.finding.greeting import NOT_IN_THIS_SERVER
from bot.matches.snapshots import Commit
from bot.runtime.settings import USUAL_CONNECTIONS
from bot.runtime.tasks import RateLimit
from bot.runtime.workers import Lanes
from bot.service.wiring import Services, random_seed
from bot.storage.application import APPLICATION
from bot.storage.heartbeat import last_beat
from rules.files.stock import stock_choices

log = logging.getLogger(__name__)

COMMANDS = (
    battle.COMMANDS,
    league.COMMANDS,
    play.COMMANDS,
    fleet.COMMANDS,
    quiet.COMMANDS,
    about.COMMANDS,
    admin.COMMANDS,
)
HANDLERS = dict(
    (
        *league.BUTTONS,
        *league_missions.BUTTONS,
        *league_rulings.BUTTONS,
        *battle.BUTTONS,
        *opening.BUTTONS,
        *finding.BUTTONS,
        *greeting.BUTTONS,
        *setting_up.BUTTONS,
        *play.BUTTONS,
        *fleet.BUTTONS,
        *quiet.BUTTONS,
        *about.BUTTONS,
    )
)
ACTION_BURST, ACTION_INTERVAL = 240, 2
_REMEMBERED_INTERACTIONS = 2000
_CATCH_UP_RETRY = 30
_STOPPING = "I am restarting, so **that did not count**. Send it again in a minute."
_DEAD_BUTTON = "That button no longer does anything. `/picture` brings new ones."
_PRESSED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


def _well_formed(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _well_formed(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_well_formed, data))
    return well_formed(data) if isinstance(data, str) else data


class _Tree(app_commands.CommandTree["Halfturn"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return interaction.type is discord.InteractionType.autocomplete or await self.client.admits(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await reply(interaction, explain(getattr(error, "original", error)))


class Halfturn(Client):
    def __init__(
        self,
        database_url: str,
        *,
        new_seed: Callable[[], bytes] = random_seed,
        shard_count: int | None = 1,
        lanes: Lanes | None = None,
        connections: int = USUAL_CONNECTIONS,
    ) -> None:
        """Unstarted, and with no token. `shard_count=None` asks Discord how many shards to run."""
        options: dict[str, Any] = {"shard_count": shard_count}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True, dm_typing=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
            **options,
        )
        self._sender: DiscordSender = DiscordSender(self, lambda: self.services.dm_channels)
        self.services = Services(database_url, self._sender, _now, new_seed, lanes, connections)
        self.services.battles.watchers.append(self._add_to_thread)
        self.listening = False
        """Connected, with any outage accounted for."""
        self._owns_database = False
        """Until it is known to be this application's, no server's data is on its way out."""
        self.uploads = RateLimit(UPLOAD_BURST, UPLOAD_INTERVAL)
        self._rate_limit = RateLimit(ACTION_BURST, ACTION_INTERVAL)
        self._dms = DirectMessages(self, self._sender, self._rate_limit)
        self._greeter, self.recent_interactions = greeting.Greeter(self), self._sender.recent_interactions
        self._seen: deque[int] = deque(maxlen=_REMEMBERED_INTERACTIONS)
        self._shards_down: set[int] = set()
        self._missed_events = False

    async def setup_hook(self) -> None:
        logging.getLogger("discord.app_commands.tree").addFilter(unless_lost)
        self._owns_database = await check_ownership(self, self.services.database)
        await self.services.open()
        if self._owns_database and self.application_id:
            await self.services.database.set_setting(APPLICATION, self.application_id)
        stopped_at = await last_beat(self.services.database)
        self._greeter.stopped_at = stopped_at or 0
        await self._dms.expect_backlog(stopped_at)
        # The first call reads every stock file, which no command should wait for.
        stock_choices()
        for declared in COMMANDS:
            for command in declared.top_level:
                self.tree.add_command(command)
        # Discord refuses a command that is declared for a kind of install that the operator has not allowed.
        is_personal_too = bool(self.application and self.application.user_integration_config)
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=is_personal_too)
        await self._sync_if_changed()
        log.info("Invite link: %s", discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS))

    async def _sync_if_changed(self) -> None:
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        mark = hashlib.sha256(msgspec.json.encode([self.application_id, tree])).hexdigest()
        if mark != await self.services.database.setting("commands", str) or not await self.tree.fetch_commands():
            await self.tree.sync()
            await self.services.database.set_setting("commands", mark)

    def _add_to_thread(self, commit: Commit) -> None:
        if thread := commit.listing.thread_id:
            for user in commit.newly_seated:
                self.services.tasks.start(self._sender.add_to_thread(thread, user))

    async def on_ready(self) -> None:
        await self._catch_up()
        if self._owns_database:
            self.services.tasks.start(self.services.servers.review_absences())
        for guild in self.guilds:
            self.services.tasks.start(self._greeter.joined(guild))

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.is_ready():
            self.services.tasks.start(self.services.servers.note_return(guild.id))
            self.services.tasks.start(self._greeter.joined(guild))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if self._owns_database:
            self.services.tasks.start(self.services.servers.note_removal(guild.id))
            self.services.tasks.start(self.services.finding.forget_server(guild.id))

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)
        self.listening = False
        self.services.deadlines.hold()

    async def on_shard_resumed(self, shard: int) -> None:
        # Discord replays what a resumed session missed, so there is no history to read.
        if shard in self._shards_down:
            self._shards_down.discard(shard)
            await self._catch_up()

    async def on_shard_connect(self, shard: int) -> None:
        self._missed_events |= shard in self._shards_down
        await self.on_shard_resumed(shard)

    async def _catch_up(self) -> None:
        """Nothing resolves until each battle is marked as owed its lost time, and as waiting for its players' DMs."""
        try:
            since = await self.services.give_back_outage()
            if self._missed_events:
                await self._dms.expect_backlog(since)
                self._missed_events = False
            await self.services.outbox_worker.deliver_all()
        except Exception:
            log.exception("Could not catch up")
            self.services.tasks.later("catch up", _CATCH_UP_RETRY, self._catch_up)
            return
        self._dms.read_backlog()
        if not self._shards_down:
            self.listening = True
            self.services.deadlines.release()

    async def admits(self, interaction: Interaction) -> bool:
        """False for an event that came twice, too fast, too late or from a server that lacks the bot.

        Stopping waits for one that is admitted.
        """
        if interaction.id in self._seen:
            return False
        self._seen.append(interaction.id)
        if self.services.tasks.closed:
            await reply(interaction, _STOPPING)
            return False
        if not self._rate_limit.take(interaction.user.id):
            await reply(interaction, TOO_FAST)
            return False
        if server_lacks_the_bot(interaction):
            await reply(interaction, NOT_IN_THIS_SERVER)
            return False
        self.services.tasks.adopt()
        interaction.data = _well_formed(interaction.data)
        return True

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _PRESSED or not await self.admits(interaction):
            return
        route = read_route(str(dict(interaction.data or {}).get("custom_id")), HANDLERS)
        caller = Caller(interaction)
        try:
            await caller.send(await HANDLERS[type(route)](caller, route) if route else _DEAD_BUTTON)
        except Exception as error:
            await reply(interaction, explain(error))

    async def on_message(self, message: discord.Message, /) -> None:
        if not message.guild:
            self.services.tasks.start(self._dms.arrived(message))
        elif greeting.is_addressed_to_the_bot(message):
            self.services.tasks.start(self._greeter.mentioned(message))

    async def on_raw_typing(self, payload: discord.RawTypingEvent) -> None:
        if not payload.guild_id:
            self.services.tasks.start(self._dms.typing(payload.user_id, payload.timestamp.timestamp() or _now()))

    async def on_raw_message_edit(self, payload: discord.RawMessageUpdateEvent) -> None:
        if not payload.guild_id:
            self.services.tasks.start(self._dms.edited(payload.message))

    async def close(self) -> None:
        self.listening = False
        log.info("Stopping, once the work in hand is done")
        await self.services.close()
        await super().close()


create_bot = Halfturn
