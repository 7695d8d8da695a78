from sqlalchemy import Connection, Executable, case, distinct, func, select, update
from sqlalchemy.dialects import postgresql, sqlite

from bot.display.message import Message
from bot.matches.messages import accounts
from bot.matches.messages.accounts import Leader, Outcomes, Rated, ServerTally
from bot.matches.model.rating import NEWCOMER, Skill, skills_after
from bot.matches.snapshots import Commit
from bot.storage.database import Database, as_json
from bot.storage.schema import ratings, results

_LEADERS = 5


def _count_battle(connection: Connection, guild: int, user: int) -> Skill:
    """Gives their skill before it. The write holds their row, even a new one, until the transaction ends."""
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    first = dialect.insert(ratings).values(guild_id=guild, user_id=user, battles=1, **NEWCOMER._asdict())
    counted = first.on_conflict_do_update(index_elements=ratings.primary_key, set_={"battles": ratings.c.battles + 1})
    return Skill(*connection.execute(counted.returning(ratings.c.mu, ratings.c.sigma)).one())


def rate_battle(connection: Connection, commit: Commit) -> None:
    """In the transaction that ends it."""
    if not commit.guild or not commit.rated:
        return
    # Always in one order, or two battles between the same people could each wait for the other.
    users = sorted(user for side in commit.rated for user in side.users)
    before = {user: _count_battle(connection, commit.guild, user) for user in users}
    for user, skill in skills_after(commit.rated, before).items():
        theirs = (ratings.c.guild_id == commit.guild) & (ratings.c.user_id == user)
        connection.execute(update(ratings).where(theirs).values(skill._asdict()))


async def _ratings_in(database: Database, guild: int, user: int) -> tuple[Rated | None, list[Rated]]:
    """The user's, and those of the best few."""
    place = func.rank().over(order_by=ratings.c.mu.desc()).label("place")
    table = select(ratings, place).where(ratings.c.guild_id == guild).subquery()
    ranked = select(table).order_by(table.c.place, table.c.user_id)

    async def rated(query: Executable) -> list[Rated]:
        rows = await database.rows(query)
        return [Rated(row.user_id, row.place, Skill(row.mu, row.sigma).rating, row.battles) for row in rows]

    own, best = await rated(ranked.where(table.c.user_id == user)), await rated(ranked.limit(_LEADERS))
    return own[0] if own else None, best


async def ratings_among(database: Database, guild: int, users: list[int]) -> dict[int, int]:
    """Of those who have one."""
    rows = await database.rows(select(ratings).where(ratings.c.guild_id == guild, ratings.c.user_id.in_(users)))
    return {row.user_id: Skill(row.mu, row.sigma).rating for row in rows}


async def ratings_of(database: Database, user: int) -> list[dict[str, object]]:
    """All that is stored, with the rating that it is shown as."""
    rows = await database.rows(select(ratings).where(ratings.c.user_id == user))
    return [as_json(row) | {"rating": Skill(row.mu, row.sigma).rating} for row in rows]


async def stats(database: Database, user: int, guild: int | None) -> Message:
    """In a server, only its own battles count."""
    here = [results.c.guild_id == guild] if guild else []
    kind = (results.c.outcome, results.c.against_people)
    sums = select(*kind, func.count(), func.sum(results.c.expected), func.sum(results.c.scored)).group_by(*kind)
    own = [Outcomes(*row) for row in await database.rows(sums.where(results.c.user_id == user, *here))]
    if not guild:
        return accounts.stats(user, own, None)
    # One at a time, so that each is read in the order of its own index.
    battles = await database.value(select(func.count(distinct(results.c.battle_id))).where(*here)) or 0
    players = await database.value(select(func.count(distinct(results.c.user_id))).where(*here)) or 0
    wins = func.sum(case((results.c.outcome == "won", 1), else_=0))
    table = select(results.c.user_id, wins, func.count()).group_by(results.c.user_id)
    table = table.where(results.c.against_people, *here)
    leaders = await database.rows(table.order_by(wins.desc(), func.count(), results.c.user_id).limit(_LEADERS))
    rated = await _ratings_in(database, guild, user)
    return accounts.stats(user, own, ServerTally(battles, players, [Leader(*row) for row in leaders], *rated))
