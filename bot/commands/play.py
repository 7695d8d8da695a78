"""Giving orders and looking at a battle: commands, the orders box and the panel."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.commands.base import WHICH, Feature, as_choices, routed, submitted
from bot.commands.replies import defer, open_box, replace_message, reply
from bot.display.message import Message, route
from bot.matches.actions import order_entry
from bot.matches.messages import lookups, prompts
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.runtime.tasks import off_loop
from rules.basics.errors import InputError
from rules.orders.choices import example
from rules.orders.sheet import as_text
from rules.orders.spelling import spell

_MOVED_ON = "The battle has moved on since that button; this is the window that is open now."


class PlayCommands(Feature):
    async def _show(
        self, interaction: discord.Interaction, battle: int | None, look: Callable[[Match, int], Message]
    ) -> None:
        await defer(interaction)
        await reply(interaction, await off_loop(look, await self.match(interaction, battle), interaction.user.id))

    async def _type(self, interaction: discord.Interaction, battle: int | None, text: str) -> None:
        written_at = interaction.created_at.timestamp()
        await self.do(interaction, battle, lambda change, user: order_entry.give_typed(change, user, text, written_at))

    @app_commands.command(description="Give orders; with no text, opens your order sheet")
    @app_commands.describe(text="Such as: lantern S1+2; ready", battle=WHICH)
    async def orders(
        self, interaction: discord.Interaction, text: str | None = None, battle: int | None = None
    ) -> None:
        if text:
            await self._type(interaction, battle, text)
        else:
            await self._open_sheet(interaction, battle)

    async def _open_sheet(self, interaction: discord.Interaction, given: int | None) -> None:
        match = await self.match(interaction, given)
        side, battle = match.commander(interaction.user.id).side, match.begun()
        view, sheet = battle.view(side), battle.sheet(side)
        hint = example(view, sheet.get(view.window, []))
        address = route("sheet", match.id, match.moment, match.sheet_versions.get(side, 0))
        label = "Your whole sheet, one order a line"
        await open_box(
            interaction,
            prompts.task(view).capitalize(),
            address,
            label,
            as_text(view, sheet),
            spell(hint) if hint else "",
        )

    @routed("box")
    async def box_button(self, interaction: discord.Interaction, battle: str, _moment: str) -> None:
        await self._open_sheet(interaction, int(battle))

    @routed("sheet")
    async def box_submitted(self, interaction: discord.Interaction, battle: str, moment: str, version: str) -> None:
        deed = partial(order_entry.give_box, moment=moment, version=int(version), text=submitted(interaction))
        await self.do(interaction, int(battle), deed)

    @app_commands.command(description="Say that your orders for this window are done")
    @app_commands.describe(turn="Also pass the windows left in this turn", battle=WHICH)
    async def ready(self, interaction: discord.Interaction, turn: bool = False, battle: int | None = None) -> None:
        await self._type(interaction, battle, "ready turn" if turn else "ready")

    async def _press(
        self, interaction: discord.Interaction, battle: str, moment: str, text: str, in_panel: str
    ) -> None:
        await defer(interaction, in_place=bool(in_panel))
        answer = await self.battles.act(
            int(battle), lambda change: order_entry.give_in(change, interaction.user.id, moment, text)
        )
        await (replace_message if in_panel else reply)(interaction, answer)

    @routed("ready")
    async def ready_button(
        self, interaction: discord.Interaction, battle: str, moment: str, in_panel: str = ""
    ) -> None:
        await self._press(interaction, battle, moment, "ready", in_panel)

    @routed("turn")
    async def turn_button(self, interaction: discord.Interaction, battle: str, moment: str, in_panel: str = "") -> None:
        await self._press(interaction, battle, moment, "ready turn", in_panel)

    @app_commands.command(description="A draft of this window's orders from the computer captain")
    @app_commands.describe(battle=WHICH)
    async def suggest(self, interaction: discord.Interaction, battle: int | None = None) -> None:
        await self.do(interaction, battle, order_entry.suggest)

    @routed("suggest")
    async def suggest_button(self, interaction: discord.Interaction, battle: str, _moment: str) -> None:
        await self.do(interaction, int(battle), order_entry.suggest)

    @routed("use")
    async def use_held(self, interaction: discord.Interaction, token: str, battle: str, moment: str) -> None:
        await defer(interaction, in_place=True)
        await replace_message(
            interaction, await self.services.mail.use_held(interaction.user.id, token, int(battle), moment)
        )

    @routed("drop")
    async def drop_held(self, interaction: discord.Interaction, token: str) -> None:
        await defer(interaction, in_place=True)
        await self.services.mail.drop_held(interaction.user.id, token)
        await replace_message(interaction, "Dropped.")

    @routed("panel")
    async def panel(self, interaction: discord.Interaction, battle: str, moment: str) -> None:
        def look(match: Match, user: int) -> Message:
            return lookups.panel(match, user, note=_MOVED_ON * (moment != match.moment))

        await self._show(interaction, int(battle), look)

    @routed("tap")
    async def tap(self, interaction: discord.Interaction, battle: str, moment: str, path: str, slot: str) -> None:
        await defer(interaction, in_place=True)
        user, value = interaction.user.id, submitted(interaction) or slot

        def take(change: Change) -> tuple[Match, str]:
            return change.match, order_entry.tap(change, user, value) if moment == change.match.moment else ""

        if value.startswith(">"):
            match, page, note = await self.battles.read(int(battle)), value[1:], ""
        else:
            (match, note), page = await self.battles.act(int(battle), take), path
        if moment != match.moment:
            page, note = "", f"That did nothing. {_MOVED_ON}"
        await replace_message(interaction, await off_loop(lookups.panel, match, user, page, note))

    @app_commands.command(description="Your private sensor picture")
    @app_commands.describe(battle=WHICH)
    async def picture(self, interaction: discord.Interaction, battle: int | None = None) -> None:
        await self._show(interaction, battle, prompts.picture)

    @routed("picture")
    async def picture_button(self, interaction: discord.Interaction, battle: str, _moment: str) -> None:
        await self._show(interaction, int(battle), prompts.picture)

    @app_commands.command(description="A ship's status display; for an enemy, only what you know")
    @app_commands.describe(name="Its id or name", battle=WHICH)
    async def ship(self, interaction: discord.Interaction, name: str | None = None, battle: int | None = None) -> None:
        await self._show(interaction, battle, partial(lookups.ship, name=name))

    @app_commands.command(description="Expected damage, and the chance of a threshold or a kill")
    @app_commands.describe(
        ship="One of yours; otherwise all", target="One contact; otherwise all in reach", battle=WHICH
    )
    async def odds(
        self,
        interaction: discord.Interaction,
        ship: str | None = None,
        target: str | None = None,
        battle: int | None = None,
    ) -> None:
        await self._show(interaction, battle, partial(lookups.odds, firer=ship, target=target))

    async def _tracks(
        self, interaction: discord.Interaction, typed: str, own: bool | None
    ) -> list[app_commands.Choice[str]]:
        # A command's checks do not run for its autocomplete, so this too goes through the asker's own view.
        given = interaction.namespace.battle
        try:
            match = await self.match(interaction, given if isinstance(given, int) else None)
            return as_choices(lookups.ship_choices(match, interaction.user.id, typed, own))
        except InputError:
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
