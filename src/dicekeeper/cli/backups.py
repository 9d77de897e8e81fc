"""`backup`, `restore` and `move`: a whole installation at a time."""

import os
from pathlib import Path
from typing import Annotated

import typer

from dicekeeper.cli.console import AsJson, print_json, progress, say, t
from dicekeeper.cli.installation import DatabaseUrl, chosen
from dicekeeper.text.language import phrase

BACKUP = phrase("Copy the whole database to a file. The server may go on running.")
RESTORE = phrase("Put a backup in place of the database, keeping a copy of what it replaces.")
MOVE = phrase("Move the whole installation to another database, such as PostgreSQL.")


def backup(
    to: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE",
            help=phrase("A file, or a folder for dated files. By default, “backups” beside the database."),
        ),
    ] = None,
    keep: Annotated[
        int | None, typer.Option(metavar="N", help=phrase("Keep only the N newest backups in the folder."))
    ] = None,
    database: DatabaseUrl = None,
    as_json: AsJson = False,
) -> None:
    from dicekeeper.app import backups

    url = chosen(database)
    place = Path(to).absolute() if to else backups.backups_folder(url)
    with progress(t("Backing up"), 1) as report:
        if not to or keep is not None or to.endswith(("/", os.sep)) or os.path.isdir(place):  # noqa: PTH112
            made = backups.back_up_to_folder(url, place, keep, report)
        else:
            made = backups.back_up_to_file(url, place, report)
    if as_json:
        print_json({"file": str(made.file), "removed": [str(one) for one in made.removed]})
        return
    say(t("The backup is in {path}. It holds every secret, so keep it private.", path=made.file))
    if made.removed:
        say(t.plural("Removed {n} older backup.", "Removed {n} older backups.", len(made.removed)))


def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help=phrase("A file that “backup” made."))],
    database: DatabaseUrl = None,
    as_json: AsJson = False,
) -> None:
    from dicekeeper.app import backups

    with progress(t("Restoring"), 1) as report:
        done = backups.restore(chosen(database), Path(file), report)
    if as_json:
        print_json({"campaigns": done.campaigns, "replaced": str(done.replaced) if done.replaced else None})
        return
    say(
        t.plural("Restored {n} campaign.", "Restored {n} campaigns.", done.campaigns),
        t("Every seat has a new seed. Links work as they did when the backup was made."),
    )
    if done.replaced:
        say(t("What the database held before is in {path}.", path=done.replaced))


def move(
    to: Annotated[
        str, typer.Option(metavar="URL", help=phrase("The new database, which must hold no campaigns."))
    ],
    database: DatabaseUrl = None,
    as_json: AsJson = False,
) -> None:
    from dicekeeper.app import backups
    from dicekeeper.app.installation import describe_database

    with progress(t("Moving"), 1) as report:
        moved = backups.move(chosen(database), to, report)
    where = describe_database(to)
    if as_json:
        print_json({"campaigns": moved, "database": where})
        return
    say(
        t.plural("Moved {n} campaign to {where}.", "Moved {n} campaigns to {where}.", moved, where=where),
        t("Set DICEKEEPER_DATABASE to the new database, and restart the server. All links go on working."),
        t("The old database stays, as a backup."),
    )
