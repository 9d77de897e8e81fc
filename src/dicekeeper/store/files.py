"""SQLite files as wholes. A copy made here holds no pending seed, so no use of it can open one twice."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from dicekeeper.rules.refusal import Unavailable
from dicekeeper.store.failures import explaining_failures, sqlite_code
from dicekeeper.store.location import locate

# Called with the share of the work that is done, from 0 to 1.
Progress = Callable[[float], object]

_SIDE_FILES = ("-wal", "-shm", "-journal")
_PAGES_AT_ONCE = 2048


def unwatched(_share: float) -> None:
    pass


@contextmanager
def appearing_whole(target: Path) -> Iterator[Path]:
    """A private draft, which takes the target's name once it is finished and on the disk."""
    try:
        with tempfile.TemporaryDirectory(prefix=".dicekeeper-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            yield draft
            with draft.open("rb+") as finished:
                os.fsync(finished.fileno())
            draft.replace(target)
        _flush_folder(target.parent)
    except OSError as error:
        raise Unavailable("file_unwritable", path=str(target), reason=error.strerror or "") from error


def copy_file(source: Path, target: Path, progress: Progress = unwatched) -> None:
    """The database as it stood at one moment, whoever is writing to it."""
    with appearing_whole(target) as draft, closing(_connect(source)) as old, closing(_connect(draft)) as new:
        with explaining_failures(locate(source)):
            # An open read keeps to its moment. Without one, every write would start the copy again.
            old.execute("BEGIN")
            old.execute("SELECT count(*) FROM sqlite_master").fetchall()
        with explaining_failures(locate(target)):
            old.backup(new, pages=_PAGES_AT_ONCE, progress=lambda _, left, all_: progress(1 - left / all_))
            new.execute("PRAGMA journal_mode=DELETE")
            new.execute("DELETE FROM seeds")
            new.execute("VACUUM")  # Or they would linger in free pages.


def is_damaged(file: Path) -> bool:
    """Reads every page."""
    with explaining_failures(locate(file)), closing(_connect(file)) as connection:
        try:
            return bool(connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)])
        except sqlite3.DatabaseError as error:
            if sqlite_code(error) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            return True


def set_aside(file: Path, target: Path) -> None:
    try:
        for ending in ("", *_SIDE_FILES):
            if Path(f"{file}{ending}").exists():
                Path(f"{file}{ending}").rename(f"{target}{ending}")
    except OSError as error:
        raise Unavailable("file_unwritable", path=str(target), reason=error.strerror or "") from error


def unused_name(wanted: Path) -> Path:
    name, copies = wanted, 1
    while name.exists():
        copies += 1
        name = wanted.with_stem(f"{wanted.stem}_{copies}")
    return name


def _connect(file: Path) -> sqlite3.Connection:
    with explaining_failures(locate(file)):
        return sqlite3.connect(file, isolation_level=None, timeout=15)


def _flush_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
