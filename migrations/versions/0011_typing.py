"""When each player was typing a DM that they have yet to send."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "typing",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("after_message", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("typed_at", sa.Double, nullable=False),
    )
