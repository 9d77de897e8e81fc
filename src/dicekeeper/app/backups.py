"""Backing up, restoring and moving a whole installation."""

import re
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from dicekeeper.app.installation import check_exists, count_campaigns, is_the_database
from dicekeeper.app.referee import Referee
from dicekeeper.app.settings import default_database_path
from dicekeeper.rules.refusal import Conflict, Malformed
from dicekeeper.store import copying, files
from dicekeeper.store.files import Progress, unwatched
from dicekeeper.store.location import locate
from dicekeeper.store.schema import open_database

_DATED = re.compile(r"dicekeeper-\d{4}-\d\d-\d\d-\d{6}(_\d+)?\.db")


@dataclass(frozen=True)
class BackedUp:
    file: Path
    removed: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Restored:
    """`replaced` holds what was there before, if anything was."""

    campaigns: int
    replaced: Path | None


def backups_folder(url: str) -> Path:
    return (locate(url).file or default_database_path()).parent / "backups"


def back_up_to_file(url: str, file: Path, progress: Progress = unwatched) -> BackedUp:
    """Safe while serving. It replaces an earlier backup of that name, and no other file."""
    check_exists(url)
    if is_the_database(url, file) or (file.exists() and not files.may_be_replaced(file)):
        raise Conflict("would_overwrite", path=str(file))
    with closing(open_database(url)) as database:
        files.make_folder(file.parent)
        copying.back_up(database, file, progress)
    return BackedUp(file)


def back_up_to_folder(url: str, folder: Path, keep: int | None, progress: Progress = unwatched) -> BackedUp:
    """A dated file. With `keep`, older dated ones beyond that many go, once the new one is safe."""
    if keep is not None and keep < 1:
        raise Malformed("keep_at_least_one")
    file = back_up_to_file(url, _dated(folder, "dicekeeper"), progress).file
    older = [one for one in folder.iterdir() if _DATED.fullmatch(one.name) and one != file]
    spare = sorted((one for one in older if not is_the_database(url, one)), reverse=True)
    removed = tuple(spare[keep - 1 :]) if keep else ()
    with files.explaining_write_errors(folder):
        for one in removed:
            one.unlink(missing_ok=True)
    return BackedUp(file, removed)


def restore(url: str, backup: Path, progress: Progress = unwatched) -> Restored:
    """Make the database what the backup holds. Every seat commits afresh, on the record."""
    if is_the_database(url, backup):
        raise Conflict("restoring_onto_itself", path=str(backup))
    replaced = _dated(backups_folder(url), "before-restore")

    def keep_old() -> None:
        files.make_folder(replaced.parent)
        copying.back_up(database, replaced)

    with files.scratch_folder() as folder:
        copying.take_out(backup, folder / "backup.db")
        # Opening the copy upgrades it and gives it new seeds, before the database is touched.
        with Referee(folder / "backup.db") as restored:
            if (file := locate(url).file) and file.is_file() and files.is_damaged(file):
                files.make_folder(replaced.parent)
                files.set_aside(file, replaced)
            with closing(open_database(url)) as database:
                copying.replace_all(restored.database, database, keep_old, progress)
            return Restored(count_campaigns(restored.database), replaced if replaced.exists() else None)


def move(url: str, to_url: str, progress: Progress = unwatched) -> int:
    """Into a database with no campaigns. Links go on working. Gives the number of campaigns."""
    check_exists(url)
    if str(locate(url)) == str(locate(to_url)) or is_the_database(url, locate(to_url).file):
        raise Conflict("moving_onto_itself")
    with closing(open_database(url)) as source, closing(open_database(to_url)) as target:
        copying.move_all(source, target, progress)
        return count_campaigns(target)


def _dated(folder: Path, name: str) -> Path:
    return files.unused_name(folder / f"{name}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db")
