"""Changes a player's quiet times, and brings their battles and leagues into line."""

from collections.abc import Callable
from functools import partial

from bot.display.message import Message
from bot.leagues.campaign import refit_clock
from bot.matches.actions import postponing
from bot.matches.messages import quiet_news
from bot.matches.model.quiet import QuietTimes
from bot.runtime.workers import Payer
from bot.service.wiring import Services


async def show(services: Services, user: int) -> Message:
    return quiet_news.summary(await services.battles.quiet.of(user), services.now())


async def change(services: Services, user: int, edit: Callable[[QuietTimes], QuietTimes]) -> Message:
    battles, leagues = services.battles, services.leagues
    async with services.workers.turn(Payer(user)) as lane:
        before = await battles.quiet.of(user)
        times = await lane.run(edit, before)
        await battles.quiet.save(user, times)
    answers = [
        await battles.act(listing.id, partial(postponing.reconsider, user=user), user)
        for listing in await battles.store.of_user(user)
    ]
    answers += [
        await leagues.act(listing.id, partial(refit_clock.reconsider, user=user), user)
        for listing in await leagues.store.open_with(user)
    ]
    news = quiet_news.replaced_lines(before, times, services.now()) + [one.text for one in answers if one.text]
    return quiet_news.summary(times, services.now(), news)
