"""Results and ratings, for a player and for a server."""

from sqlalchemy import case, distinct, func, select

from bot.display.message import Message
from bot.matches.messages import accounts
from bot.matches.messages.accounts import Leader, Outcomes, ServerTally
from bot.service.rating_store import ratings_in
from bot.storage.database import Database
from bot.storage.schema import results

_LEADERS = 5


async def stats(database: Database, user: int, guild: int | None) -> Message:
    """In a server, only its own battles count."""
    here = [results.c.guild_id == guild] if guild else []
    kind = (results.c.outcome, results.c.against_people)
    sums = select(*kind, func.count(), func.sum(results.c.expected), func.sum(results.c.scored)).group_by(*kind)
    own = [Outcomes(*row) for row in await database.rows(sums.where(results.c.user_id == user, *here))]
    if not guild:
        return accounts.stats(user, own, None)
    # One at a time, so that each is read in the order of its own index.
    battles, players = [
        await database.value(select(func.count(distinct(column))).where(*here)) or 0
        for column in (results.c.battle_id, results.c.user_id)
    ]
    wins = func.sum(case((results.c.outcome == "won", 1), else_=0))
    table = select(results.c.user_id, wins, func.count()).group_by(results.c.user_id)
    table = table.where(results.c.against_people, *here)
    leaders = await database.rows(table.order_by(wins.desc(), func.count(), results.c.user_id).limit(_LEADERS))
    ratings = await ratings_in(database, guild, user, _LEADERS)
    return accounts.stats(user, own, ServerTally(battles, players, [Leader(*row) for row in leaders], ratings))
