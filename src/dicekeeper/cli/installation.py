"""What the host's commands share: which database they work on, and the links that they print."""

from typing import TYPE_CHECKING, Annotated

import typer

from dicekeeper.text import paths
from dicekeeper.text.language import phrase

if TYPE_CHECKING:
    from dicekeeper.app.referee import Referee

LOCAL_ADDRESS = "http://127.0.0.1:8000"

DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        help=phrase("An SQLite file or a PostgreSQL address, if not the one that “serve” uses by default."),
    ),
]
Campaign = Annotated[
    str, typer.Argument(metavar="CAMPAIGN", help=phrase("The campaign's id, its name or its address."))
]


def chosen(database: str | None) -> str:
    from dicekeeper.app.settings import settings_from

    return settings_from().database if database is None else database


def existing(database: str | None) -> "Referee":
    """A referee that makes no database and no seeds, and so may be pointed at a backup."""
    from dicekeeper.app.installation import check_exists
    from dicekeeper.app.referee import Referee

    check_exists(chosen(database))
    return Referee(chosen(database), plays=False)


def site() -> str:
    """Ask before making a token: a bad setting must not cost the only chance to show it."""
    from dicekeeper.app.settings import settings_from

    return settings_from().public_url or LOCAL_ADDRESS


def link(address: str, token: str) -> str:
    return address + paths.link(token)
