"""What the host's commands share: which database they work on, and the links that they print."""

import os
import re
from typing import TYPE_CHECKING, Annotated

import typer

from dicekeeper.rules.refusal import Malformed
from dicekeeper.text import paths
from dicekeeper.text.language import phrase

if TYPE_CHECKING:
    from dicekeeper.app.referee import Referee

DEFAULT_PORT = 8000
LAST_PORT = 65535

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

    return settings_from().public_url or f"http://127.0.0.1:{_port()}"


def _port() -> int:
    """The one that `serve` takes unless told otherwise. Nobody can know beforehand which 0 will give."""
    given = os.environ.get("DICEKEEPER_PORT", "").strip() or "0"
    if not re.fullmatch(r"\d{1,5}", given) or int(given) > LAST_PORT:
        raise Malformed("serve_out_of_range", name="DICEKEEPER_PORT", least=0, most=LAST_PORT)
    return int(given) or DEFAULT_PORT


def link(address: str, token: str) -> str:
    return address + paths.link(token)
