"""Standing offers of a battle."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "offers",
        sa.Column("offer_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("taker_id", sa.BigInteger, index=True),
        sa.Column("wake_at", sa.Double, nullable=False, index=True),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
