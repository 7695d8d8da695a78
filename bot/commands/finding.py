"""`/battle find`, and the buttons of an offer."""

from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Annotated

from bot.commands import threads
from bot.commands.caller import Answer, Caller
from bot.commands.declaring import Help, answered, redrawn
from bot.commands.options import PaceOption
from bot.commands.rules_option import RulesOption
from bot.finding import notices, options, routes
from bot.finding.offer import Offer
from bot.finding.options import Asked, read_wishes
from bot.finding.wishes import terms_wished
from bot.matches.options import usual_in
from bot.runtime.refusal import Refused
from bot.service.offer_opening import Found

_STOPPED = "I am restarting. If you were matched, I will open the battle when I am back; `/battle list` will show."
_NEEDS_A_SERVER = "I find games among the members of a server, so ask there. Here, /battle new plays the computer."


async def _sizes(_: Caller, typed: str) -> list[tuple[str, str]]:
    return options.suggestions(options.SIZES, typed)


async def _deadlines(_: Caller, typed: str) -> list[tuple[str, str]]:
    return options.suggestions(options.DEADLINES, typed)


@dataclass
class Wanted:
    deadline: Annotated[
        str | None, Help("live, to play now; tonight; or the time for each answer, such as 24 hours", _deadlines)
    ] = None
    size: Annotated[str | None, Help("duel, skirmish or carriers; or the points for your own fleets", _sizes)] = None
    rules: RulesOption = None
    pace: PaceOption = None


async def _answer(caller: Caller, finding: Awaitable[Found]) -> Answer:
    async with threads.telling_of_a_wait(caller.interaction, if_stopped=_STOPPED):
        found = await finding
    return await caller.welcome(found.answer, found.is_seated)


async def look_for_a_game(caller: Caller, wanted: Wanted) -> Answer:
    if not caller.guild:
        raise Refused(_NEEDS_A_SERVER)
    services, channel = caller.services, await threads.battle_channel(caller.interaction, or_parent=True)
    server = await services.servers.settings(caller.guild)
    asked, usual = Asked(wanted.size, wanted.rules, wanted.deadline, wanted.pace), usual_in(server)
    wishes = await services.workers.run(caller.payer, read_wishes, asked, server)
    terms = await services.workers.run(caller.payer, terms_wished, wishes, usual)
    offer = Offer(
        id=caller.interaction.id,
        guild=caller.guild,
        channel=channel.id,
        user=caller.user,
        wishes=wishes,
        usual=usual,
        made_at=services.now(),
        is_live=terms.has_short_deadline,
        for_the_evening=asked.for_the_evening,
    )
    return await _answer(caller, services.finding.find(offer, caller.can_see))


async def withdraw_own(caller: Caller, wanted: Wanted) -> Answer:
    if not caller.guild:
        raise Refused(_NEEDS_A_SERVER)
    if wanted != Wanted():
        raise Refused(notices.WITHDRAW_ALONE)
    for offer in await caller.services.finding.store.in_guild(caller.guild):
        if offer.user == caller.user:
            return await caller.services.finding.withdraw(offer.id, caller.user)
    raise Refused(notices.NONE_TO_WITHDRAW)


async def offers_in_sight(caller: Caller) -> list[str]:
    offers, now = await caller.services.finding.store.in_guild(caller.guild or 0), caller.services.now()
    return notices.listing(one for one in offers if one.stands(now) and caller.can_see(one.channel))


async def _look_as_tapped(caller: Caller, route: routes.FindGame) -> Answer:
    return await look_for_a_game(caller, Wanted(route.deadline))


async def _accept(caller: Caller, route: routes.AcceptOffer) -> Answer:
    await threads.battle_channel(caller.interaction, or_parent=True)
    return await _answer(caller, caller.services.finding.accept(route.offer, caller.user))


async def _play_computer(caller: Caller, route: routes.PlayComputerInstead) -> Answer:
    return await _answer(caller, caller.services.finding.play_computer(route.offer, caller.user))


async def _play_any_rating(caller: Caller, route: routes.PlayAnyRating) -> Answer:
    return await _answer(caller, caller.services.finding.play_any_rating(route.offer, caller.user, caller.can_see))


async def _withdraw(caller: Caller, route: routes.WithdrawOffer) -> Answer:
    return await caller.services.finding.withdraw(route.offer, caller.user, caller.manages_server)


BUTTONS = (
    redrawn(routes.FindGame, _look_as_tapped),
    answered(routes.AcceptOffer, _accept),
    answered(routes.PlayComputerInstead, _play_computer),
    answered(routes.PlayAnyRating, _play_any_rating),
    answered(routes.WithdrawOffer, _withdraw),
)
