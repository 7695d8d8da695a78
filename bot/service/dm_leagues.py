"""DMs that may be meant for a league. Only `done` changes anything, and only where no battle could be meant."""

from functools import partial

from msgspec.structs import replace
from sqlalchemy import func, select

from bot.display.message import Destination, Message
from bot.leagues import dm_answers
from bot.leagues.campaign import refitting, routes
from bot.leagues.dm_answers import Position
from bot.matches.actions.late_orders import TYPING_TIME
from bot.matches.messages import listings
from bot.matches.model.happenings import HeldOrders, Incoming
from bot.service.match_store import keep_held
from bot.service.wiring import Services
from bot.storage.schema import sent

_NO_BATTLE = "You have no battle under way."


class DmLeagues:
    def __init__(self, services: Services) -> None:
        self._services, self._leagues, self._mail = services, services.leagues, services.dm_orders

    async def takes(self, incoming: Incoming, replied_to: routes.ForRefit | None) -> bool:
        """False if it is for a battle to answer. `replied_to` is the refit whose message it replies to."""
        user = incoming.user
        theirs = await self._leagues.store.open_with(user)
        if not replied_to and (not theirs or await self._replies_to_a_battle(incoming)):
            return False
        mine = await self._services.battles.store.of_user(user)
        live = [listing for listing in mine if listing.stage != "lobby"]
        done = dm_answers.assents(incoming.text) if replied_to else dm_answers.says_done(incoming.text)
        if live and not (done or replied_to):
            return False
        found = [await self._leagues.ask(one.id, dm_answers.position, user) for one in theirs]
        positions = [one for one in found if one]
        if replied_to:
            return await self._take_reply(incoming, replied_to, positions, done, playing=bool(live))
        waiting = [one for one in positions if one.waited_for]
        if done and waiting and len(live) + len(waiting) > 1:
            ready = HeldOrders.of(user, "ready")
            held = keep_held(ready, self._services.now()) if live else []
            await self._mail.answer(incoming, dm_answers.which_is_done(ready, live, waiting), *held)
        elif live or not positions:
            return False
        elif done and waiting and not await self._may_be_for_the_last_battle(incoming):
            await self._finish(incoming, waiting[0])
        else:
            opening = listings.NOT_BEGUN if mine else _NO_BATTLE
            await self._mail.answer(incoming, dm_answers.between_battles(positions, opening))
        return True

    async def _take_reply(
        self, incoming: Incoming, refit: routes.ForRefit, positions: list[Position], done: bool, playing: bool
    ) -> bool:
        wanted = routes.FinishRefit(refit.league, refit.round)
        position = next((one for one in positions if one.refit == wanted), None)
        if position and done:
            await self._finish(incoming, position)
        elif position:
            await self._mail.answer(incoming, position.answer)
        elif playing and not done:
            return False
        else:
            await self._mail.answer(incoming, dm_answers.refit_is_over(refit, playing))
        return True

    async def _finish(self, incoming: Incoming, position: Position) -> None:
        assert position.refit
        action = partial(refitting.finish, user=incoming.user, route=position.refit)
        answer: Message = await self._leagues.act(position.league, action, incoming.user)
        await self._mail.answer(incoming, replace(answer, panel=False))

    async def _replies_to_a_battle(self, incoming: Incoming) -> bool:
        query = select(sent.c.battle_id).where(sent.c.message_id == incoming.reply_to)
        return bool(incoming.reply_to and await self._services.database.value(query))

    async def _may_be_for_the_last_battle(self, incoming: Incoming) -> bool:
        """A `ready` that was typed before its writer can have read what came after the battle."""
        if not dm_answers.says_ready(incoming.text):
            return False
        theirs = sent.c.destination == str(Destination("user", incoming.user))
        of_battles = select(func.max(sent.c.message_id)).where(theirs, sent.c.battle_id.is_not(None)).scalar_subquery()
        query = select(func.min(sent.c.sent_at)).where(theirs, sent.c.message_id > func.coalesce(of_battles, 0))
        told_at = await self._services.database.value(query)
        return told_at is None or incoming.written_at < told_at + TYPING_TIME
