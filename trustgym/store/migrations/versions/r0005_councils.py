"""What a council did in an episode."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for name in ("motions", "voted_down", "dissents", "malformed_messages"):
        op.add_column("episodes", sa.Column(name, sa.Integer))
