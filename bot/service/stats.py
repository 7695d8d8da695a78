"""Results, for a player and for a server."""

from sqlalchemy import case, distinct, func, select

from bot.display.message import Message
from bot.matches.messages import accounts
from bot.matches.messages.accounts import Leader, ServerTally
from bot.matches.model.change import PlayerResult
from bot.storage.database import Database
from bot.storage.schema import results

_LEADERS = 5


async def stats(database: Database, user: int, guild: int | None) -> Message:
    """In a server, only its own battles count."""
    here = [results.c.guild_id == guild] if guild else []
    rows = await database.rows(select(results).where(results.c.user_id == user, *here))
    own = [PlayerResult(user, row.outcome, row.against_people, row.expected, row.scored) for row in rows]
    if not guild:
        return accounts.stats(user, own, None)
    totals = select(func.count(distinct(results.c.battle_id)), func.count(distinct(results.c.user_id))).where(*here)
    battles, players = (await database.rows(totals))[0]
    wins = func.sum(case((results.c.outcome == "won", 1), else_=0))
    table = (
        select(results.c.user_id, wins, func.count()).where(results.c.against_people, *here).group_by(results.c.user_id)
    )
    leaders = await database.rows(table.order_by(wins.desc(), func.count(), results.c.user_id).limit(_LEADERS))
    return accounts.stats(user, own, ServerTally(battles, players, [Leader(*row) for row in leaders]))
