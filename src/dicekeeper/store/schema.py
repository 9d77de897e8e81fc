"""Bringing a database to this version's shape."""

from alembic import command
from alembic.config import Config

from dicekeeper.store.database import Database, Transaction


def migrate(database: Database) -> None:
    def upgrade(transaction: Transaction) -> None:
        config = Config(attributes={"connection": transaction.connection})
        config.set_main_option("script_location", "dicekeeper.store:migrations")
        command.upgrade(config, "head")

    database.write(upgrade)
