"""Leagues."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "leagues",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("wake_at", sa.Double, index=True),
        sa.Column("down_since", sa.Double),
        sa.Column("snapshot", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "league_people",
        sa.Column("league_id", sa.Integer, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, index=True),
        sa.Column("involved", sa.Boolean, nullable=False),
    )
    op.create_table(
        "league_reports",
        sa.Column("battle_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("league_id", sa.Integer, nullable=False, index=True),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
