"""Connections and transactions. Locks live in the database, because workers are separate processes."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, create_engine, event

from dicekeeper.rules.refusal import Unavailable
from dicekeeper.store.failures import as_refusal, log, storage_failure
from dicekeeper.store.location import Location, locate, make_room
from dicekeeper.store.transaction import Transaction

__all__ = ["Database", "Transaction"]

Result = TypeVar("Result")

LOCK_WAIT_SECONDS = 15
_LARGEST_BATCH = 64
_POSTGRESQL_WRITERS = 4


@dataclass
class _Job:
    work: Callable[[Transaction], Any]
    future: Future[Any] = field(default_factory=Future)
    result: Any = None
    error: BaseException | None = None
    afterwards: list[Callable[[], object]] = field(default_factory=list)


class Database:
    """SQLite has one writer, so work waits for it in a queue, and all that has gathered there shares one
    commit. PostgreSQL locks only the campaign, so there each piece of work has a transaction to itself.
    """

    def __init__(self, url: str | Path) -> None:
        self.location = locate(url)
        self.sqlite = self.location.file is not None
        self.engine = _engine(self.location)
        self._writers = ThreadPoolExecutor(1 if self.sqlite else _POSTGRESQL_WRITERS, "writer")
        self._waiting: deque[_Job] = deque()
        self._lock = threading.Lock()

    def write(self, work: Callable[[Transaction], Result]) -> Result:
        """Run the work whole or not at all. Its result is given only once it is safely stored."""
        return self.submit(work).result()

    def submit(self, work: Callable[[Transaction], Result]) -> Future[Result]:
        """`write`, without waiting."""
        job = _Job(work)
        self._waiting.append(job)
        self._writers.submit(self._write_batch)
        return job.future

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        try:
            with self.engine.connect() as connection, connection.begin():
                transaction = Transaction(connection, writes=False)
                yield transaction
        except Exception as error:
            if storage_failure(error):
                raise as_refusal(error, self.location) from error
            raise
        _finish(transaction.afterwards)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A writing transaction in this thread, past the queue, with the driver's errors as they are."""
        with self.engine.begin() as connection:
            if self.sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        self._writers.shutdown()
        self.engine.dispose()

    def _write_batch(self) -> None:
        with self._lock:
            size = min(len(self._waiting), _LARGEST_BATCH if self.sqlite else 1)
            taken = [self._waiting.popleft() for _ in range(size)]
        batch = [job for job in taken if job.future.set_running_or_notify_cancel()]
        if not batch:
            return
        try:
            with self.writing() as connection:
                notes: dict[str, Any] = {}
                for job in batch:
                    transaction = Transaction(connection, True, notes, job.afterwards)
                    job.result = job.work(transaction) if len(batch) == 1 else _try(job, transaction)
        except BaseException as error:
            # Refusals go too: they may rest on work that has now been undone.
            failure = as_refusal(error, self.location)
            for job in batch:
                job.error = failure
        for job in batch:
            if job.error is None:
                _finish(job.afterwards)
        for job in batch:
            if job.error is None:
                job.future.set_result(job.result)
            else:
                job.future.set_exception(job.error)


def _try(job: _Job, transaction: Transaction) -> Any:
    """One job of several. If it fails by itself, it alone is undone."""
    result = None
    transaction.command("SAVEPOINT job")
    try:
        result = job.work(transaction)
    except Exception as error:
        if storage_failure(error):
            raise
        job.error = error
        transaction.command("ROLLBACK TO job")
    transaction.command("RELEASE job")
    return result


def _finish(steps: list[Callable[[], object]]) -> None:
    for step in steps:
        try:
            step()
        except Exception:  # The work is stored, and whoever asked for it must be told so.
            log.exception("A step after the commit failed")


def _engine(location: Location) -> Engine:
    pool: dict[str, Any] = {"pool_size": 8, "max_overflow": 16, "hide_parameters": True}
    if location.file:
        make_room(location.file)
        engine = create_engine(location.url, paramstyle="named", pool_use_lifo=True, **pool)
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    # Without these, a server that has gone silent would be waited for without end.
    patience = {"connect_timeout": "5", "keepalives_idle": "30", "tcp_user_timeout": "30000"}
    url = location.url.set(query={**patience, **location.url.query, "client_encoding": "utf8"})
    try:
        engine = create_engine(url, pool_pre_ping=True, isolation_level="READ COMMITTED", **pool)
    except ImportError:
        raise Unavailable("needs_postgres_extra") from None
    event.listen(engine, "connect", _prepare_postgresql)
    return engine


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # The driver must not begin transactions of its own.
    # The page cache is small because each connection has its own. The system's serves them all.
    waiting = f"busy_timeout={LOCK_WAIT_SECONDS * 1000}"
    for pragma in (waiting, "synchronous=FULL", "foreign_keys=ON", "cache_size=-1024"):
        connection.execute(f"PRAGMA {pragma}")


def _prepare_postgresql(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
    connection.commit()
