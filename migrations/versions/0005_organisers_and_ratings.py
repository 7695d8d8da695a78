"""Who organises a battle without playing, and each player's rating in each server.

Earlier results give no rating: nobody could mark those battles friendly, and neither their sides nor the order in which
they ended was kept.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("battles", sa.Column("neutral_organiser", sa.BigInteger))
    op.create_index("ix_battles_neutral_organiser", "battles", ["neutral_organiser"])
    op.drop_index("ix_results_guild_id", "results")
    op.create_index("ix_results_players", "results", ["guild_id", "user_id", "against_people", "outcome"])
    op.create_index("ix_results_battles", "results", ["guild_id", "battle_id"])
    op.create_table(
        "ratings",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, index=True),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("battles", sa.Integer, nullable=False),
    )
