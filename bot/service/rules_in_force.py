"""Which rules someone means when they name none."""

from bot.matches.messages.lookups import rules_of
from bot.service.wiring import Services
from rules.basics.rule_choice import RuleChoice


async def rules_in_force(services: Services, user: int, guild: int = 0, channel: int = 0) -> RuleChoice:
    """Those of this thread's battle, or else of the user's newest open one, or else the server's default."""
    store = services.battles.store
    battles = (await store.in_thread(channel) if guild else []) or await store.of_user(user)
    if battles:
        return await services.battles.look(battles[0].id, rules_of, user)
    return (await services.servers.settings(guild)).rules
