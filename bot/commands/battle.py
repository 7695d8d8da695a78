"""`/battle`: starting, joining and ending battles, and their clocks."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands import threads
from bot.commands.base import LABEL_LIMIT, WHICH, Feature, as_choices, scenario_choices, value_of
from bot.commands.battle_option import BattleOption
from bot.commands.replies import defer, reply
from bot.matches.actions import command, lobby, organising, reach, seating, votes
from bot.matches.messages import listings, lookups, refusals, survivors, vote_news
from bot.matches.options import Request
from rules.basics.errors import InputError
from rules.basics.pace import Pace
from rules.basics.text import fold
from rules.captain.skill import Difficulty
from rules.pickup import LEAST_POINTS, MOST_POINTS
from rules.pieces.battlefield import SIDES


class BattleCommands(Feature):
    group = app_commands.Group(name="battle", description="Start, join and manage battles")

    async def cog_load(self) -> None:
        await super().cog_load()
        # The first call reads every stock file, which no command should wait for.
        scenario_choices()

    @group.command(description="Start a battle in this channel")
    @app_commands.describe(
        scenario="A ready-made battle; a duel if you choose nothing",
        opponent="Keep the other seat for this person",
        computer="Let the computer take the other seats",
        difficulty="How well the computer plays; normal unless you say. Choosing one seats it",
        points="A pick-up battle with secret fleets of this many points",
        file="Your own scenario file",
        deadline="Time for each window, such as 10 minutes, 2 days or 1 week; a time, such as 8pm London; or none",
        pace="half asks twice a turn, turn once, and full before every fire phase too",
        movement="vector: ships keep their momentum, and can face one way while they drift another",
        side="The side that you play",
        sides="How many sides, for a free-for-all or pick-up battle",
        turns="The turn limit",
        table="Pick-up: small, medium, large, or a size such as 120x80",
        velocity="Pick-up: the top starting velocity, 0 to 30; or sensors, to let the sensor roll set it",
        cloaks="Pick-up: allow cloaks",
        decoy_endurance="Pick-up: decoys run out of fuel",
        fighter_surcharge="Pick-up: extra points for each fighter (2 unless you say)",
        aces="Pick-up: a fighter group may have an ace, or be a turkey",
        reports="channel also posts each half-turn's summary outside the thread",
        play="False: organise it without a seat, and invite the players with /battle seat",
        friendly="It changes nobody's rating",
    )
    async def new(
        self,
        interaction: discord.Interaction,
        scenario: str | None = None,
        opponent: discord.User | None = None,
        computer: bool = False,
        difficulty: Difficulty | None = None,
        points: Range[int, LEAST_POINTS, MOST_POINTS] | None = None,
        file: discord.Attachment | None = None,
        deadline: str | None = None,
        pace: Pace | None = None,
        movement: Literal["cinematic", "vector"] | None = None,
        side: str | None = None,
        sides: Range[int, 2, 6] | None = None,
        turns: Range[int, 1, 100] | None = None,
        table: str | None = None,
        velocity: str | None = None,
        cloaks: bool | None = None,
        decoy_endurance: bool | None = None,
        fighter_surcharge: Range[int, 0, 20] | None = None,
        aces: bool | None = None,
        reports: Literal["thread", "channel"] | None = None,
        play: bool = True,
        friendly: bool = False,
    ) -> None:
        await defer(interaction)
        user = interaction.user.id
        if opponent and (opponent.bot or opponent.id == user):
            raise InputError(refusals.OPPONENT_IS_A_PERSON)
        if side and not play:
            raise InputError(refusals.NO_SIDE_WITHOUT_A_SEAT)
        text = await self.uploads.text_of(user, file) if file else None
        scenario = scenario and value_of(scenario, scenario_choices())
        request = Request(
            scenario, text, points, sides, table, velocity, turns, cloaks, decoy_endurance, fighter_surcharge,
            deadline, reports, pace, movement=movement, aces=aces, friendly=friendly,
            difficulty=difficulty or "normal",
        )  # fmt: skip
        computer = computer or (difficulty is not None and not opponent and play)
        server = await self.services.servers.settings(interaction.guild_id or 0)
        terms = await self.terms(interaction, request, server)
        find_venue = partial(threads.thread_to_reuse, self.services, interaction)
        starting, guest = self.services.starting, opponent.id if opponent else None
        if play:
            answer = await starting.battle(user, terms, find_venue, side, guest, computer)
        else:
            answer = await starting.organise(user, terms, find_venue, guest, computer)
        await self.welcome(interaction, answer, seated=play)

    @new.autocomplete("scenario")
    async def _scenarios(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(scenario_choices(typed))

    @group.command(description="Take an open seat, or ask to join a side as a teammate")
    @app_commands.describe(side="The side to play", battle=WHICH)
    async def join(
        self, interaction: discord.Interaction, side: str | None = None, battle: BattleOption | None = None
    ) -> None:
        await defer(interaction)
        if (
            battle is None
            and interaction.guild_id
            and not await self.battles.store.in_thread(interaction.channel_id or 0)
        ):
            lobbies = [one for one in await self.in_sight(interaction) if one.stage == "lobby"]
            if len(lobbies) != 1:
                raise InputError(listings.WHICH_LOBBY)
            battle = lobbies[0].id
        await self.seat(interaction, battle, partial(seating.join, wanted=side))

    @group.command(name="seat", description="As the organiser, invite someone to a seat")
    @app_commands.describe(
        player="They sit once they accept", side="Their side; with no player, it opens a kept seat", battle=WHICH
    )
    async def invite(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        side: str | None = None,
        battle: BattleOption | None = None,
    ) -> None:
        if player and (player.bot or player.id == interaction.user.id):
            raise InputError(refusals.GUEST_IS_A_PERSON)
        guest = player.id if player else None
        await self.manage(interaction, battle, partial(organising.seat, guest=guest, wanted=side))

    @group.command(description="Give up your seat, before the start or to your teammates; or stop organising")
    @app_commands.describe(battle=WHICH)
    async def leave(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await self.manage(interaction, battle, organising.leave)

    @group.command(description="Hand ships that you command to a teammate")
    @app_commands.describe(ships="One, or a list such as R14, R27", player="The teammate", battle=WHICH)
    async def give(
        self,
        interaction: discord.Interaction,
        ships: str,
        player: discord.User | None = None,
        battle: BattleOption | None = None,
    ) -> None:
        await self.do(interaction, battle, partial(command.hand_over, ships=ships, heir=player.id if player else None))

    @group.command(description="Begin with the sides that are seated")
    @app_commands.describe(battle=WHICH)
    async def start(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await self.manage(interaction, battle, lobby.start)

    @group.command(description="Who is playing, and what the battle is waiting for")
    @app_commands.describe(battle=WHICH)
    async def status(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await defer(interaction)
        battle = await self.battle_id(interaction, battle)
        if await self.battles.look(
            battle, partial(reach.is_lost_thread, channel=interaction.channel_id), interaction.user.id
        ):
            await self.battles.act(battle, reach.note_found_thread, interaction.user.id)
        await self.show(interaction, battle, lookups.status)

    @group.command(name="list", description="Your open battles, and this server's")
    async def list_battles(self, interaction: discord.Interaction) -> None:
        await defer(interaction)
        store, user = self.battles.store, interaction.user.id
        mine, organised = await store.of_user(user), await store.organised_by(user)
        await reply(interaction, listings.battle_list(mine, organised, await self.in_sight(interaction)))

    @group.command(description="Give the battle up for your whole side")
    @app_commands.describe(battle=WHICH)
    async def concede(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await self.show(interaction, battle, vote_news.confirm_concession)

    @group.command(description="Offer or accept a draw; it needs every side")
    @app_commands.describe(battle=WHICH)
    async def draw(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await self.do(interaction, battle, partial(votes.propose, proposal="draw"))

    @group.command(description="Call the battle off; once it has begun, that needs every side")
    @app_commands.describe(battle=WHICH)
    async def cancel(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await self.manage(interaction, battle, partial(votes.propose, proposal="cancel"))

    @group.command(description="Take more time for this window")
    @app_commands.describe(battle=WHICH)
    async def extend(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await self.manage(interaction, battle, organising.extend)

    @group.command(description="Stop the clock")
    @app_commands.describe(battle=WHICH)
    async def pause(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await self.manage(interaction, battle, organising.pause)

    @group.command(description="Start the clock again")
    @app_commands.describe(battle=WHICH)
    async def resume(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await self.manage(interaction, battle, organising.resume)

    @group.command(description="Hand your seat on, or take one that is abandoned or offered to you")
    @app_commands.describe(
        player="Offer your seat to this person",
        computer="Hand your seat to the computer",
        side="The side to take",
        battle=WHICH,
    )
    async def replace(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        computer: bool = False,
        side: str | None = None,
        battle: BattleOption | None = None,
    ) -> None:
        if player and (computer or player.bot):
            raise InputError(refusals.HEIR_IS_A_PERSON)
        if player:
            await self.do(interaction, battle, partial(seating.offer_seat, heir=player.id))
        elif computer:
            await self.do(interaction, battle, seating.hand_to_computer)
        else:
            await self.seat(interaction, battle, partial(seating.take_seat, wanted=side))

    @group.command(description="Watch a finished battle again, and get its record")
    @app_commands.describe(side="See it as this side did; otherwise the fog is lifted", battle=WHICH)
    async def replay(
        self, interaction: discord.Interaction, side: str | None = None, battle: BattleOption | None = None
    ) -> None:
        await defer(interaction)
        battle = await self.battle_id(interaction, battle, finished=True)
        await reply(interaction, await self.battles.replay(battle, side, interaction.user.id))

    @group.command(name="survivors", description="Your ships from a finished battle, as a fleet file with their damage")
    @app_commands.describe(battle=WHICH)
    async def export_survivors(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await defer(interaction)
        battle = await self.battle_id(interaction, battle, finished=True)
        await reply(interaction, await self.ask(interaction, battle, survivors.export))

    @new.autocomplete("side")
    @join.autocomplete("side")
    @invite.autocomplete("side")
    @replace.autocomplete("side")
    @replay.autocomplete("side")
    async def _sides(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices((side, side) for side in SIDES if side.startswith(fold(typed[:LABEL_LIMIT])))
