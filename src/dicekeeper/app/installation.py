"""The installation as a whole: where its data lives, and which campaigns it holds."""

from dicekeeper.app.callers import Caller
from dicekeeper.app.referee import Referee
from dicekeeper.campaign import access
from dicekeeper.store.database import Transaction
from dicekeeper.store.location import locate


def describe_database(url: str) -> str:
    """An SQLite file's full path, or a PostgreSQL address without the user and the password."""
    return str(locate(url))


def delete_campaign(referee: Referee, gm: Caller, campaign: str) -> None:
    """For good, with its journal, links and chats."""

    def work(transaction: Transaction) -> None:
        rows, _, viewer = referee.admit(transaction, gm, campaign)
        access.check_gm(viewer)
        rows.delete()

    referee.database.write(work)
