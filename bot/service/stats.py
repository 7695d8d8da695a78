"""Results, for a player and for a server."""

from collections import Counter

from sqlalchemy import case, distinct, func, select

from bot.display.message import Message
from bot.display.text.markup import mention, small
from bot.matches.messages.final_report import luck_words
from bot.storage.database import Database
from bot.storage.schema import results
from rules.basics.text import count

_LEADERS = 5


async def stats(database: Database, user: int, guild: int | None) -> Message:
    """In a server, only its own battles count."""
    here = [results.c.guild_id == guild] if guild else []
    rows = await database.rows(select(results).where(results.c.user_id == user, *here))
    lines = [f"**{mention(user)}**" + " has finished no battle yet." * (not rows)]
    for people, label in ((True, "Against people"), (False, "Against the computer")):
        if tally := Counter(row.outcome for row in rows if row.against_people == people):
            lines.append(f"{label}: {tally['won']} won, {tally['lost']} lost, {tally['drawn']} drawn")
    if rows:
        lines.append(
            small(f"Their dice {luck_words(sum(row.expected for row in rows), sum(row.scored for row in rows))}.")
        )
    if guild:
        totals = select(func.count(distinct(results.c.battle_id)), func.count(distinct(results.c.user_id))).where(*here)
        battles, players = (await database.rows(totals))[0]
        lines.append(f"**This server**: {count(battles, 'battle')} finished, by {count(players, 'player')}")
        wins = func.sum(case((results.c.outcome == "won", 1), else_=0))
        table = (
            select(results.c.user_id, wins, func.count())
            .where(results.c.against_people, *here)
            .group_by(results.c.user_id)
        )
        leaders = await database.rows(table.order_by(wins.desc(), func.count(), results.c.user_id).limit(_LEADERS))
        lines += [
            f"{place}. {mention(who)}: {won} won of {played}" for place, (who, won, played) in enumerate(leaders, 1)
        ]
    return Message("\n".join(lines))
