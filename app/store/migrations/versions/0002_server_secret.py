"""A secret of the server's own, from which solo deals are drawn before anything is stored."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    table = op.create_table("server_secret", sa.Column("secret", sa.Text, primary_key=True))
    op.bulk_insert(table, [{"secret": secrets.token_urlsafe(32)}])
