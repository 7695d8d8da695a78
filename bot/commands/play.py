"""Giving orders and looking at a battle: commands, the orders box and the panel."""

from functools import partial

import discord
from discord import app_commands

from bot.commands.base import WHICH, Feature, as_choices, routed, submitted
from bot.commands.battle_option import BattleOption, battle_number
from bot.commands.replies import defer, open_box, replace_message, reply
from bot.display import routes
from bot.display.taps import read_tap
from bot.matches.actions import order_entry, organising
from bot.matches.messages import lookups, missions, order_replies, prompts
from bot.runtime.workers import Overloaded
from rules.basics.errors import InputError
from rules.orders.grammar import Readiness
from rules.orders.picks import Pick


class PlayCommands(Feature):
    async def _type(self, interaction: discord.Interaction, battle: int | None, text: str) -> None:
        written_at = interaction.created_at.timestamp()
        await self.do(interaction, battle, partial(order_entry.give_typed, text=text, written_at=written_at))

    @app_commands.command(description="Give orders; with no text, opens your order sheet")
    @app_commands.describe(text="Such as: lantern S1+2; ready", battle=WHICH)
    async def orders(
        self, interaction: discord.Interaction, text: str | None = None, battle: BattleOption | None = None
    ) -> None:
        if text:
            await self._type(interaction, battle, text)
        else:
            await self._open_sheet(interaction, battle)

    async def _open_sheet(self, interaction: discord.Interaction, given: int | None) -> None:
        battle = await self.battle_id(interaction, given)
        await open_box(interaction, *await self.ask(interaction, battle, lookups.sheet_box))

    @routed(routes.OpenSheet)
    async def box_button(self, interaction: discord.Interaction, route: routes.OpenSheet) -> None:
        await self._open_sheet(interaction, route.battle)

    @routed(routes.SubmitSheet)
    async def box_submitted(self, interaction: discord.Interaction, route: routes.SubmitSheet) -> None:
        action = partial(order_entry.give_box, moment=route.moment, version=route.version, text=submitted(interaction))
        await self.do(interaction, route.battle, action)

    @app_commands.command(description="Say that your orders for this window are done")
    @app_commands.describe(turn="Also pass the windows left in this turn", battle=WHICH)
    async def ready(
        self, interaction: discord.Interaction, turn: bool = False, battle: BattleOption | None = None
    ) -> None:
        await self._type(interaction, battle, "ready turn" if turn else "ready")

    @routed(routes.Ready, routes.ReadyForTurn)
    async def ready_button(self, interaction: discord.Interaction, route: routes.Ready) -> None:
        readiness: Readiness = "ready turn" if isinstance(route, routes.ReadyForTurn) else "ready"
        action = partial(
            order_entry.press, moment=route.moment, order=readiness, in_thread=route.pressed_in == "thread"
        )
        await (self.do_in_place if route.pressed_in == "panel" else self.do)(interaction, route.battle, action)

    @app_commands.command(description="A draft of this window's orders from the computer captain")
    @app_commands.describe(battle=WHICH)
    async def suggest(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await self.do(interaction, battle, order_entry.suggest)

    @routed(routes.Suggest)
    async def suggest_button(self, interaction: discord.Interaction, route: routes.Suggest) -> None:
        await self.do(interaction, route.battle, order_entry.suggest)

    @routed(routes.UseHeld)
    async def use_held(self, interaction: discord.Interaction, route: routes.UseHeld) -> None:
        await defer(interaction, in_place=True)
        answer = await self.services.dm_orders.use_held(interaction.user.id, route.token, route.battle, route.moment)
        await replace_message(interaction, answer)

    @routed(routes.DropHeld)
    async def drop_held(self, interaction: discord.Interaction, route: routes.DropHeld) -> None:
        await defer(interaction, in_place=True)
        await self.services.dm_orders.drop_held(interaction.user.id, route.token)
        await replace_message(interaction, order_replies.DROPPED)

    @routed(routes.OpenPanel)
    async def panel(self, interaction: discord.Interaction, route: routes.OpenPanel) -> None:
        await self.show(
            interaction,
            route.battle,
            partial(lookups.open_panel, moment=route.moment, in_thread=bool(route.pressed_in)),
        )

    @routed(routes.Tap)
    async def tap(self, interaction: discord.Interaction, route: routes.Tap) -> None:
        chosen = read_tap(submitted(interaction) or route.control)
        if isinstance(chosen, Pick):
            await self.do_in_place(
                interaction, route.battle, partial(order_entry.tap, moment=route.moment, page=route.page, pick=chosen)
            )
            return
        await defer(interaction, in_place=True)
        question = partial(lookups.turn_page, moment=route.moment, path=chosen)
        await replace_message(interaction, await self.ask(interaction, route.battle, question))

    @app_commands.command(description="Your private sensor picture")
    @app_commands.describe(battle=WHICH)
    async def picture(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await self.show(interaction, battle, prompts.picture)

    @routed(routes.Look)
    async def look(self, interaction: discord.Interaction, route: routes.Look) -> None:
        await self.show(interaction, route.battle, partial(prompts.look, at=route.at))

    @app_commands.command(description="Your side's briefing, and how its objectives stand")
    @app_commands.describe(battle=WHICH)
    async def briefing(self, interaction: discord.Interaction, battle: BattleOption | None = None) -> None:
        await self.show(interaction, battle, missions.briefing)

    @routed(routes.ShowBriefing)
    async def briefing_again(self, interaction: discord.Interaction, route: routes.ShowBriefing) -> None:
        await self.show(interaction, route.battle, missions.briefing)

    @routed(routes.ShowDice)
    async def dice(self, interaction: discord.Interaction, route: routes.ShowDice) -> None:
        await defer(interaction)
        battle = await self.battle_id(interaction, route.battle)
        await reply(interaction, await self.battles.dice(battle, route.first, route.last, interaction.user.id))

    @routed(routes.AskMe)
    async def ask_me(self, interaction: discord.Interaction, route: routes.AskMe) -> None:
        await self.do(interaction, route.battle, partial(order_entry.press, moment=route.moment, order="ask"))

    @app_commands.command(description="Post in the battle's thread, from your bridge or as its organiser")
    @app_commands.describe(text="What you have to say", battle=WHICH)
    async def say(self, interaction: discord.Interaction, text: str, battle: BattleOption | None = None) -> None:
        await self.manage(interaction, battle, partial(organising.say, text=text))

    @routed(routes.ShowPicture)
    async def picture_button(self, interaction: discord.Interaction, route: routes.ShowPicture) -> None:
        await self.show(interaction, route.battle, prompts.picture)

    @app_commands.command(description="A ship's status display; for an enemy, only what you know")
    @app_commands.describe(name="Its id or name", battle=WHICH)
    async def ship(
        self, interaction: discord.Interaction, name: str | None = None, battle: BattleOption | None = None
    ) -> None:
        await self.show(interaction, battle, partial(lookups.ship, name=name))

    @app_commands.command(description="Expected damage, and the chance of a threshold or a kill")
    @app_commands.describe(
        ship="One of yours; otherwise all", target="One contact; otherwise all in reach", battle=WHICH
    )
    async def odds(
        self,
        interaction: discord.Interaction,
        ship: str | None = None,
        target: str | None = None,
        battle: BattleOption | None = None,
    ) -> None:
        await self.show(interaction, battle, partial(lookups.odds, firer=ship, target=target))

    async def _tracks(
        self, interaction: discord.Interaction, typed: str, own: bool | None
    ) -> list[app_commands.Choice[str]]:
        # A command's checks do not run for its autocomplete, so this too goes through the asker's own view.
        try:
            battle = await self.battle_id(interaction, battle_number(interaction.namespace.battle))
            question = partial(lookups.ship_choices, typed=typed, own=own)
            return as_choices(await self.ask(interaction, battle, question))
        except (InputError, Overloaded):
            return []

    @ship.autocomplete("name")
    async def _any_track(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await self._tracks(interaction, typed, None)

    @odds.autocomplete("ship")
    async def _own_track(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await self._tracks(interaction, typed, True)

    @odds.autocomplete("target")
    async def _enemy_track(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await self._tracks(interaction, typed, False)
