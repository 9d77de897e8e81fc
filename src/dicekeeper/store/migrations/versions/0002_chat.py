"""Chat bots: their leases, linked seats and groups, handled updates, buttons and unsent messages."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _campaign(*, primary_key: bool = False, nullable: bool = False) -> sa.Column[str]:
    reference = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign", sa.String, reference, primary_key=primary_key, nullable=nullable)


def _link(name: str, *, primary_key: bool = False) -> sa.Column[str]:
    reference = sa.ForeignKey("tokens.hash", ondelete="CASCADE")
    return sa.Column(name, sa.String, reference, primary_key=primary_key)


def _strings(*names: str, primary_key: bool = False) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String, primary_key=primary_key, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "chat_bots",
        *_strings("platform", primary_key=True),
        sa.Column("username", sa.String),
        *_strings("holder"),
        sa.Column("until", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "chat_seats",
        _link("id", primary_key=True),
        *_strings("platform"),
        _campaign(),
        sa.Column("seat", sa.Integer, nullable=False),
        *_strings("account", "account_name", "chat", "language"),
        sa.Column("cursor", sa.Integer, nullable=False),
        sa.Column("muted", sa.Boolean, nullable=False),
        sa.Column("chosen", sa.Boolean, nullable=False),
        sa.Column("asked", sa.Boolean, nullable=False),
        sa.Column("told", sa.Text, nullable=False),
        sa.Column("remind_at", sa.BigInteger),
    )
    op.create_index("chat_seats_by_seat", "chat_seats", ["campaign", "seat", "platform"], unique=True)
    op.create_index("chat_seats_by_account", "chat_seats", ["platform", "account"])
    op.create_table(
        "chat_groups",
        _campaign(primary_key=True),
        *_strings("platform", primary_key=True),
        *_strings("id", "chat", "topic", "title", "language"),
        sa.Column("cursor", sa.Integer, nullable=False),
    )
    op.create_index("chat_groups_by_place", "chat_groups", ["platform", "chat", "topic"], unique=True)
    op.create_table(
        "chat_seen",
        *_strings("platform", "key", primary_key=True),
        _campaign(nullable=True),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "chat_cards",
        *_strings("platform", "id", primary_key=True),
        *_strings("chat"),
        sa.Column("body", sa.Text, nullable=False),
        _campaign(nullable=True),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "chat_outbox",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        *_strings("platform", "chat", "topic"),
        sa.Column("body", sa.Text, nullable=False),
        _campaign(nullable=True),
        _link("link"),
        sa.Column("at", sa.BigInteger, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("chat_outbox_by_place", "chat_outbox", ["platform", "chat", "topic", "id"])
