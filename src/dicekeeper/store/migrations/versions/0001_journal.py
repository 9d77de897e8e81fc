"""Campaigns, their journals, and the ways in."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _campaign(*, primary_key: bool = True) -> sa.Column[str]:
    reference = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign", sa.String, reference, primary_key=primary_key, nullable=not primary_key)


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("last", sa.Integer, nullable=False),
        sa.Column("head", sa.String, nullable=False),
        sa.Column("link_key", sa.String, nullable=False),
    )
    op.create_table(
        "entries",
        _campaign(),
        _number("n"),
        sa.Column("matter", sa.Integer),
        sa.Column("labels", sa.Text, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("line", sa.Text, nullable=False),
    )
    op.create_index("entries_by_matter", "entries", ["campaign", "matter", "n"])
    op.create_table(
        "snapshots",
        _campaign(),
        _number("version"),
        _number("n"),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table("seeds", _campaign(), _number("seat"), sa.Column("seed", sa.String, nullable=False))
    op.create_table(
        "request_keys",
        _campaign(),
        _number("seat"),
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("command", sa.String, nullable=False),
        sa.Column("first", sa.Integer, nullable=False),
        sa.Column("last", sa.Integer, nullable=False),
    )
    op.create_table(
        "tokens",
        sa.Column("hash", sa.String, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        _campaign(primary_key=False),
        sa.Column("seat", sa.Integer),
        sa.Column("expires", sa.BigInteger),
    )
    op.create_index("tokens_by_seat", "tokens", ["campaign", "seat"])
