"""SQLite files as wholes. A copy made here holds no pending seed, so no use of it can open one twice."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from dicekeeper.rules.refusal import Conflict, Unavailable
from dicekeeper.store.failures import DAMAGED, explaining_failures, sqlite_code
from dicekeeper.store.location import locate

# Called with the share of the work that is done, from 0 to 1.
Progress = Callable[[float], object]

_SIDE_FILES = ("-wal", "-shm", "-journal")
_PAGES_AT_ONCE = 2048


def unwatched(_share: float) -> None:
    pass


@contextmanager
def explaining_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable("file_unwritable", path=str(path), reason=error.strerror or str(error)) from error


def make_folder(folder: Path) -> None:
    with explaining_write_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with explaining_write_errors(Path(tempfile.gettempdir())):
        folder = tempfile.TemporaryDirectory(prefix="dicekeeper-")
    with folder as name:
        yield Path(name)


@contextmanager
def appearing_whole(target: Path) -> Iterator[Path]:
    """A private draft, which takes the target's name once it is finished and on the disk."""
    with explaining_write_errors(target):
        if target.exists() and not target.is_file():
            raise Conflict("would_overwrite", path=str(target))
        target = target.resolve()
        with tempfile.TemporaryDirectory(prefix=".dicekeeper-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            yield draft
            with draft.open("rb+") as finished:
                os.fsync(finished.fileno())
            draft.replace(target)
        _flush_folder(target.parent)


def copy_file(source: Path, target: Path, progress: Progress = unwatched) -> None:
    """The database as it stood at one moment, whoever is writing to it."""
    with appearing_whole(target) as draft, _opened(source) as old, _opened(draft) as new:
        # An open read keeps to its moment. Without one, every write would start the copy again.
        old.execute("BEGIN")
        old.execute("SELECT count(*) FROM sqlite_master").fetchall()
        try:
            old.backup(new, pages=_PAGES_AT_ONCE, progress=lambda _, left, all_: progress(1 - left / all_))
            new.execute("PRAGMA journal_mode=DELETE")
            new.execute("DELETE FROM seeds")
            new.execute("VACUUM")  # Or they would linger in free pages.
        except sqlite3.Error as error:
            with explaining_failures(locate(source if sqlite_code(error) in DAMAGED else target)):
                raise


def is_damaged(file: Path) -> bool:
    """Reads every page."""
    with _opened(file) as connection:
        try:
            return bool(connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)])
        except sqlite3.DatabaseError as error:
            if sqlite_code(error) not in DAMAGED:
                raise
            return True


def is_sqlite(file: Path) -> bool:
    if not file.is_file():
        return False
    with _opened(file) as connection:
        try:
            return bool(connection.execute("PRAGMA page_count").fetchone()[0])
        except sqlite3.DatabaseError as error:
            return sqlite_code(error) != sqlite3.SQLITE_NOTADB


def may_be_replaced(file: Path) -> bool:
    """Whether it is empty, or a backup that nobody plays in or has open."""
    if not file.is_file() or Path(f"{file}-wal").exists():
        return False
    with _opened(file) as connection:
        try:
            return file.stat().st_size == 0 or not connection.execute("SELECT 1 FROM seeds").fetchall()
        except sqlite3.DatabaseError:
            return False


def set_aside(file: Path, target: Path) -> None:
    with explaining_write_errors(target):
        for ending in ("", *_SIDE_FILES):
            if Path(f"{file}{ending}").exists():
                shutil.move(f"{file}{ending}", f"{target}{ending}")


def unused_name(wanted: Path) -> Path:
    name, copies = wanted, 1
    while os.path.lexists(name):
        copies += 1
        name = wanted.with_stem(f"{wanted.stem}_{copies}")
    return name


@contextmanager
def _opened(file: Path) -> Iterator[sqlite3.Connection]:
    with (
        explaining_failures(locate(file)),
        closing(sqlite3.connect(file, timeout=15, isolation_level=None)) as opened,
    ):
        yield opened


def _flush_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
