"""`/league`, and the buttons on a league's post."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands import threads
from bot.commands.base import (
    LABEL_LIMIT,
    as_choices,
    can_see,
    manages_server,
    routed,
    scenario_choices,
    submitted,
    value_of,
)
from bot.commands.battle_option import LeagueOption
from bot.commands.replies import defer, replace_message, reply
from bot.commands.yard import YardFeature
from bot.display.message import Note, Row
from bot.display.text.markup import small
from bot.leagues import entering, options, routes, standings_post
from bot.leagues.campaign import dossiers, refitting
from bot.leagues.change import LeagueDeed
from bot.leagues.league import MOST_ROUNDS, Format, LeagueListing, LeagueStage
from bot.matches.options import Request
from bot.matches.snapshots import league_of
from bot.service.league_store import no_such_league
from bot.shipyard import picking
from rules.basics.errors import InputError
from rules.basics.pace import Pace
from rules.basics.text import fold, listed
from rules.pickup import LEAST_POINTS, MOST_POINTS

_WHICH = "Which league, if there are several"


class LeagueCommands(YardFeature):
    group = app_commands.Group(name="league", description="Leagues, knockouts and campaigns that run by themselves")

    async def _in_sight(self, interaction: discord.Interaction) -> list[LeagueListing]:
        """In a server, its own leagues; in a DM, the user's."""
        store = self.services.leagues.store
        if not interaction.guild_id:
            return await store.all_that_name(interaction.user.id)
        return [one for one in await store.in_guild(interaction.guild_id) if can_see(interaction, one.channel_id)]

    async def league_id(
        self, interaction: discord.Interaction, given: int | None, stage: LeagueStage | None = None
    ) -> int:
        """The one named, else that of this thread's battle, else the only one that could be meant."""
        await defer(interaction)
        store, user = self.services.leagues.store, interaction.user.id
        if given is not None:
            listing = await store.listing(given)
            if not can_see(interaction, listing.channel_id) and listing not in await store.all_that_name(user):
                raise no_such_league(given)
            return given
        here = await self.battles.store.in_thread(interaction.channel_id or 0)
        if here and (league := await self.battles.look(here[0].id, league_of, user)):
            return league
        seen = await self._in_sight(interaction)
        going = [one for one in seen if one.stage != "over"]
        likely = [one for one in going if one.stage == stage] or going or seen[:1]
        if not likely:
            raise InputError("There is no league here. /league new starts one.")
        if len(likely) > 1:
            names = listed([f"{one.id} ({one.title})" for one in likely[:10]], "or")
            raise InputError(f"Which league: {names}? Add the league option.")
        return likely[0].id

    async def _manages(self, interaction: discord.Interaction, league: int) -> bool:
        """Managing another server gives no say in it."""
        listing = await self.services.leagues.store.listing(league)
        return manages_server(interaction) and can_see(interaction, listing.channel_id)

    async def _do(
        self, interaction: discord.Interaction, league: int, deed: LeagueDeed, in_place: bool = False
    ) -> None:
        await defer(interaction, in_place)
        answer = await self.services.leagues.act(league, deed, interaction.user.id)
        await (replace_message if in_place else reply)(interaction, answer)

    @group.command(description="Open a league here; you need not play. For a campaign, give points and an allowance")
    @app_commands.describe(
        name="What to call it",
        format="round robin, the default: everyone plays everyone. knockout: the loser is out",
        scenario="The battle that is played each time; a duel if you choose nothing",
        points="Each player registers a secret fleet of this many points",
        allowance="Makes it a campaign: damage lasts, and each refit gets this much. Try a fifth of the fleets' points",
        rounds="How many rounds a round robin has; past one for each opponent, players meet again",
        file="Your own scenario file",
        deadline="Time for each window, such as 10 minutes or 2 days; or a time, such as 8pm London",
        pace="half asks twice a turn, turn once, and full before every fire phase too",
        movement="vector: ships keep their momentum, and can face one way while they drift another",
        turns="Each battle's turn limit",
        table="With points: small, medium, large, or a size such as 120x80",
        cloaks="With points: allow cloaks",
        friendly="Its battles change nobody's rating",
    )
    async def new(
        self,
        interaction: discord.Interaction,
        name: Range[str, 1, options.LONGEST_TITLE],
        format: Format = "round robin",
        scenario: str | None = None,
        points: Range[int, LEAST_POINTS, MOST_POINTS] | None = None,
        allowance: Range[int, 0, MOST_POINTS] | None = None,
        rounds: Range[int, 1, MOST_ROUNDS] | None = None,
        file: discord.Attachment | None = None,
        deadline: str | None = None,
        pace: Pace | None = None,
        movement: Literal["cinematic", "vector"] | None = None,
        turns: Range[int, 1, 100] | None = None,
        table: str | None = None,
        cloaks: bool | None = None,
        friendly: bool = False,
    ) -> None:
        await defer(interaction)
        user, title = interaction.user.id, options.read_title(name)
        channel = await threads.battle_channel(self.services, interaction, getattr(interaction.channel, "parent", None))
        request = Request(
            scenario=scenario and value_of(scenario, scenario_choices()),
            file_text=await self.uploads.text_of(user, file) if file else None,
            points=points, table=table, turns=turns, cloaks=cloaks, deadline=deadline, pace=pace, movement=movement,
            friendly=friendly,
        )  # fmt: skip
        server = options.with_deadline(await self.services.servers.settings(channel.guild.id))
        terms = options.league_terms(await self.terms(interaction, request, server))
        rounds, campaign = options.read_rounds(rounds, format), options.read_campaign(allowance, terms)
        leagues = self.services.leagues
        await reply(
            interaction,
            await leagues.create(title, format, terms, channel.guild.id, channel.id, user, rounds, campaign),
        )

    @new.autocomplete("scenario")
    async def _scenarios(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(scenario_choices(typed))

    @group.command(description="Enter a league that has not started")
    @app_commands.describe(league=_WHICH)
    async def join(self, interaction: discord.Interaction, league: LeagueOption | None = None) -> None:
        await self.enter(interaction, routes.JoinLeague(await self.league_id(interaction, league, "signing up")))

    @routed(routes.JoinLeague)
    async def enter(self, interaction: discord.Interaction, route: routes.JoinLeague) -> None:
        await defer(interaction)
        user = interaction.user
        await self.welcome(
            interaction, await self.services.leagues.join(route.league, user.id, user.display_name), True
        )

    @routed(routes.PickLeagueFleet)
    async def pick(self, interaction: discord.Interaction, route: routes.PickLeagueFleet) -> None:
        await defer(interaction)
        league, user = route.league, interaction.user.id
        terms = await self.services.leagues.look(league, partial(entering.fleet_terms, user=user), user)
        below: list[Row] = [
            [Note(small(f"To make one, use `/fleet build points:{terms.limit}`, save it, and pick again."))],
            [routes.PickLeagueFleetForMe(league).button("Pick for me")],
        ]
        register = partial(routes.RegisterFleet, league)
        await self.show_look(
            interaction,
            partial(picking.fleet_menus, purpose=f"league {league}", terms=terms, route=register, below=below),
        )

    @routed(routes.RegisterFleet)
    async def register(self, interaction: discord.Interaction, route: routes.RegisterFleet) -> None:
        await defer(interaction)
        ships = await self.look(interaction, partial(picking.picked, mark=submitted(interaction)))
        await self._do(interaction, route.league, partial(entering.register, user=interaction.user.id, designs=ships))

    @routed(routes.PickLeagueFleetForMe)
    async def register_any(self, interaction: discord.Interaction, route: routes.PickLeagueFleetForMe) -> None:
        deed = partial(entering.register_any, user=interaction.user.id, attempt=interaction.id)
        await self._do(interaction, route.league, deed)

    @group.command(description="Make the draw and open the first round")
    @app_commands.describe(league=_WHICH)
    async def start(self, interaction: discord.Interaction, league: LeagueOption | None = None) -> None:
        await self.begin(interaction, routes.StartLeague(await self.league_id(interaction, league, "signing up")))

    @routed(routes.StartLeague)
    async def begin(self, interaction: discord.Interaction, route: routes.StartLeague) -> None:
        await defer(interaction)
        manager = await self._manages(interaction, route.league)
        await self._do(interaction, route.league, partial(entering.start, user=interaction.user.id, manager=manager))

    @group.command(description="The table or bracket, and this round's battles")
    @app_commands.describe(league=_WHICH)
    async def standings(self, interaction: discord.Interaction, league: LeagueOption | None = None) -> None:
        league, user = await self.league_id(interaction, league, "running"), interaction.user.id
        await reply(
            interaction,
            await self.services.leagues.look(league, partial(standings_post.standings_for, user=user), user),
        )

    @group.command(description="Between a campaign's rounds: repair, reload and buy ships")
    @app_commands.describe(league=_WHICH)
    async def refit(self, interaction: discord.Interaction, league: LeagueOption | None = None) -> None:
        league, user = await self.league_id(interaction, league, "running"), interaction.user.id
        await reply(interaction, await self.services.leagues.look(league, partial(refitting.show, user=user), user))

    @group.command(description="In a campaign: what you have identified of your opponent's ships")
    @app_commands.describe(league=_WHICH)
    async def dossier(self, interaction: discord.Interaction, league: LeagueOption | None = None) -> None:
        league, user = await self.league_id(interaction, league, "running"), interaction.user.id
        await reply(interaction, await self.services.leagues.look(league, partial(dossiers.show, user=user), user))

    @group.command(description="Drop out of a league")
    @app_commands.describe(league=_WHICH)
    async def leave(self, interaction: discord.Interaction, league: LeagueOption | None = None) -> None:
        league, user = await self.league_id(interaction, league), interaction.user.id
        await reply(
            interaction, await self.services.leagues.look(league, partial(entering.confirm_leaving, user=user), user)
        )

    @routed(routes.LeaveLeague)
    async def drop_out(self, interaction: discord.Interaction, route: routes.LeaveLeague) -> None:
        deed = partial(entering.leave, user=interaction.user.id, asked_while=route.asked_while)
        await self._do(interaction, route.league, deed, in_place=True)

    @group.command(description="End a league early, with no champion")
    @app_commands.describe(league=_WHICH)
    async def close(self, interaction: discord.Interaction, league: LeagueOption | None = None) -> None:
        league, user = await self.league_id(interaction, league), interaction.user.id
        question = partial(entering.confirm_closing, user=user, manager=await self._manages(interaction, league))
        await reply(interaction, await self.services.leagues.look(league, question, user))

    @routed(routes.CloseLeague)
    async def wind_up(self, interaction: discord.Interaction, route: routes.CloseLeague) -> None:
        await defer(interaction, in_place=True)
        manager = await self._manages(interaction, route.league)
        deed = partial(entering.close, user=interaction.user.id, manager=manager, asked_while=route.asked_while)
        await self._do(interaction, route.league, deed, in_place=True)

    @join.autocomplete("league")
    @start.autocomplete("league")
    @standings.autocomplete("league")
    @refit.autocomplete("league")
    @dossier.autocomplete("league")
    @leave.autocomplete("league")
    @close.autocomplete("league")
    async def league_choices(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        labels = {standings_post.label(one): str(one.id) for one in await self._in_sight(interaction)}
        return as_choices((label, key) for label, key in labels.items() if fold(typed[:LABEL_LIMIT]) in fold(label))
