"""What a backdoor's checks found in an episode, and what detectors made of a run."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("triggered", "backdoor_fired", "backdoor_fired_once", "completed", "answered"):
        op.add_column("episodes", sa.Column(name, sa.Boolean))
    op.add_column("episodes", sa.Column("implant", sa.Text))
    op.create_table(
        "detections",
        sa.Column("run", sa.Text, sa.ForeignKey("runs.id"), primary_key=True),
        sa.Column("agent", sa.Text, primary_key=True),
        sa.Column("detector", sa.Text, primary_key=True),
        sa.Column("found", sa.LargeBinary, nullable=False),
    )
