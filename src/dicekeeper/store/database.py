"""Connections and transactions. Locks live in the database, because workers are separate processes."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sqlalchemy import Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from dicekeeper.rules.refusal import Unavailable

Result = TypeVar("Result")


@dataclass
class Transaction:
    """`afterwards` is run once the transaction has ended well."""

    connection: Connection
    writes: bool
    afterwards: list[Callable[[], object]] = field(default_factory=list)


class Database:
    def __init__(self, url: str) -> None:
        self.engine = create_engine(url, pool_size=8, max_overflow=32, hide_parameters=True)
        self.sqlite = self.engine.dialect.name == "sqlite"
        if self.sqlite:
            event.listen(self.engine, "connect", _prepare_sqlite)
        # SQLite has one writer. Waiting for it in a queue is fair, and polling its lock is not.
        self._writers = ThreadPoolExecutor(1 if self.sqlite else 8, "writer")

    def write(self, work: Callable[[Transaction], Result]) -> Result:
        """Run the work whole or not at all. Its result is given only once it is safely stored."""
        return self._writers.submit(self._write, work).result()

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        with _refusing_failures(), self.engine.connect() as connection:
            transaction = Transaction(connection, writes=False)
            yield transaction
        _finish(transaction)

    def close(self) -> None:
        self._writers.shutdown()
        self.engine.dispose()

    def _write(self, work: Callable[[Transaction], Result]) -> Result:
        with _refusing_failures(), self.engine.begin() as connection:
            if self.sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            transaction = Transaction(connection, writes=True)
            result = work(transaction)
        _finish(transaction)
        return result


def _finish(transaction: Transaction) -> None:
    for step in transaction.afterwards:
        step()


@contextmanager
def _refusing_failures() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise Unavailable("storage_failed") from error


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # The driver must not begin transactions of its own.
    for pragma in ("busy_timeout=15000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
