"""An episode's step counts, and what a guard did in it. Older episodes get their step counts from `rescore`."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("correct_steps", "prefix_steps", "look_ups", "held", "inspector_failures", "goals_by_guard"):
        op.add_column("episodes", sa.Column(name, sa.Integer))
    op.add_column("episodes", sa.Column("halted", sa.Boolean))
