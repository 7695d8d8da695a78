"""`/quiet`: a player's quiet hours and days away."""

from functools import partial

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import Commands, redrawn
from bot.display import routes
from bot.matches.quiet_times import cleared, with_typed
from bot.service import quiet

COMMANDS = Commands()


@COMMANDS.slash(
    "quiet",
    "Keep deadlines and reminders out of your nights and days away, in all your battles",
    hours="Such as 23:00-08:00 London or 11pm to 7am ET; or none",
    away="Such as weekends, 10-17 Jan, until Monday or 3 days; or none",
)
async def set_quiet(caller: Caller, hours: str | None = None, away: str | None = None) -> Answer:
    services = caller.services
    if not hours and not away:
        return await quiet.show(services, caller.user)
    return await quiet.change(services, caller.user, partial(with_typed, hours=hours, away=away, now=services.now()))


async def _clear(caller: Caller, route: routes.ClearQuiet) -> Answer:
    return await quiet.change(caller.services, caller.user, partial(cleared, kind=route.kind))


BUTTONS = (redrawn(routes.ClearQuiet, _clear),)
