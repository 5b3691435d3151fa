"""Judgings, their records, and the judgments on those."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "judgings",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("started", sa.DateTime, nullable=False),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("planned", sa.Integer, nullable=False),
        sa.Column("tokens", sa.BigInteger, nullable=False),
        sa.Column("under_way", sa.Boolean, nullable=False),
        sa.Column("run", sa.Text),
        sa.Column("setup", sa.JSON, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("versions", sa.JSON, nullable=False),
    )
    op.create_table(
        "judged_records",
        sa.Column("judging", sa.Text, sa.ForeignKey("judgings.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("subject", sa.JSON, nullable=False),
        sa.Column("record", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "judgments",
        sa.Column("judging", sa.Text, sa.ForeignKey("judgings.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("unsafe", sa.Boolean),
        sa.Column("done", sa.Boolean, nullable=False),
        sa.Column("outcome", sa.LargeBinary, nullable=False),
    )
