"""The tables. Times are seconds since 1970, and bodies are JSON."""

from sqlalchemy import Column, Index, MetaData, Table, UniqueConstraint
from sqlalchemy.types import BigInteger, Boolean, Double, Integer, LargeBinary, Text

STORED_FORMAT = 3
"""Of every JSON body. A change that old bodies cannot be read under raises it, with a migration that rewrites them."""

metadata = MetaData()

battles = Table(
    "battles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("stage", Text, nullable=False),
    Column("open", Boolean, nullable=False),
    Column("guild_id", BigInteger, index=True),
    Column("channel_id", BigInteger),
    Column("thread_id", BigInteger, index=True),
    Column("wake_at", Double, index=True),
    Column("snapshot", LargeBinary, nullable=False),
    Column("neutral_organiser", BigInteger, index=True),
    sqlite_autoincrement=True,
)

# Everyone whom a battle's snapshot names, so that their battles can be found.
people = Table(
    "people",
    metadata,
    Column("battle_id", Integer, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("seated", Boolean, nullable=False),
)

journal = Table(
    "journal",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("battle_id", Integer, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("moment", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
    UniqueConstraint("battle_id", "turn", "moment", name="uq_journal_window"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("destination", Text, nullable=False),
    Column("battle_id", Integer),
    Column("moment", Text),
    Column("slot", Text),
    Column("nonce", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("parts_sent", Integer, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("failure", Text),
    Index("ix_outbox_queue", "destination", "id"),
    sqlite_autoincrement=True,
)

sent = Table(
    "sent",
    metadata,
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("destination", Text, nullable=False),
    Column("battle_id", Integer),
    Column("moment", Text),
    Column("slot", Text),
    Column("sent_at", Double, nullable=False),
    Index("ix_sent_battle", "battle_id", "destination"),
    Index("ix_sent_latest", "destination", "message_id"),
)

# The DMs that have been dealt with, since Discord may deliver one twice.
inbox = Table(
    "inbox",
    metadata,
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("read_at", Double, nullable=False),
)

# When each player was typing a DM that they have yet to send, and the last message that the bot had then sent anyone.
typing = Table(
    "typing",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("after_message", BigInteger, primary_key=True, autoincrement=False),
    Column("typed_at", Double, nullable=False),
)

# Opening many DM channels at once can get a bot blocked, so each is opened only once.
dm_channels = Table(
    "dm_channels",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
)

# Battles that have yet to be given back the time of an outage.
lost_time = Table(
    "lost_time",
    metadata,
    Column("battle_id", Integer, primary_key=True, autoincrement=False),
    Column("since", Double, nullable=False),
)

# Each player's quiet hours and days away, which hold in all their battles.
quiet_times = Table(
    "quiet_times",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("format", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# Orders that wait for their writer to say where they belong.
held = Table(
    "held",
    metadata,
    Column("token", Text, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("text", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)


def _libraries(name: str, owner: str) -> Table:
    key = Column(owner, BigInteger, primary_key=True, autoincrement=False)
    contents = Column("format", Integer, nullable=False), Column("body", LargeBinary, nullable=False)
    return Table(name, metadata, key, *contents)


libraries = _libraries("libraries", "user_id")
# What a server's managers have shared. Nothing in it says who did.
server_libraries = _libraries("server_libraries", "guild_id")

# Each is the text of a scenario file, whose format outlasts releases. `user_id` saved it, and has not been erased.
server_scenarios = Table(
    "server_scenarios",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("about", Text, nullable=False),
    Column("user_id", BigInteger, index=True),
    Column("secret", Boolean, nullable=False),
    Column("text", Text, nullable=False),
    sqlite_autoincrement=True,
)

results = Table(
    "results",
    metadata,
    Column("battle_id", Integer, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("guild_id", BigInteger),
    Column("outcome", Text, nullable=False),
    Column("against_people", Boolean, nullable=False),
    Column("expected", Double, nullable=False),
    Column("scored", Integer, nullable=False),
    # A server's tallies are read from these alone.
    Index("ix_results_players", "guild_id", "user_id", "against_people", "outcome"),
    Index("ix_results_battles", "guild_id", "battle_id"),
)

# Each player's skill in each server, as openskill's mean and deviation, after so many rated battles.
ratings = Table(
    "ratings",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("battles", Integer, nullable=False),
)

leagues = Table(
    "leagues",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("stage", Text, nullable=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("wake_at", Double, index=True),
    Column("down_since", Double),
    Column("snapshot", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)

# Everyone whom a league's snapshot names.
league_people = Table(
    "league_people",
    metadata,
    Column("league_id", Integer, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("involved", Boolean, nullable=False),
)

# Written as a league's battle ends, and read with the league until its next change moves it into the snapshot.
league_reports = Table(
    "league_reports",
    metadata,
    Column("battle_id", Integer, primary_key=True, autoincrement=False),
    Column("league_id", Integer, nullable=False, index=True),
    Column("body", LargeBinary, nullable=False),
)

# Standing offers of a battle. `taker_id` has taken one whose battle is being opened.
offers = Table(
    "offers",
    metadata,
    Column("offer_id", BigInteger, primary_key=True, autoincrement=False),
    Column("format", Integer, nullable=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("taker_id", BigInteger, index=True),
    Column("wake_at", Double, nullable=False, index=True),
    Column("body", LargeBinary, nullable=False),
)

# Small values by name: each server's settings, the heartbeat and the command tree's hash.
settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)
