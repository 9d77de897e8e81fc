"""`serve`: its options, and the order in which a server starts."""

import os
from typing import Annotated

import typer

from dicekeeper.cli.console import say
from dicekeeper.cli.installation import DatabaseUrl
from dicekeeper.cli.serving import stopping
from dicekeeper.rules.refusal import Malformed
from dicekeeper.text.language import phrase

SERVE = phrase("Start the server, for playing in a browser.")
MOST_WORKERS = 32

Host = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        help=phrase("Where to listen: 0.0.0.0 lets the home network in. Default: this computer only."),
    ),
]
Port = Annotated[
    int, typer.Option(metavar="N", envvar="DICEKEEPER_PORT", help=phrase("The port, or 0 for any free one."))
]
Workers = Annotated[
    int,
    typer.Option(
        metavar="N", envvar="DICEKEEPER_WORKERS", help=phrase("How many processes answer requests.")
    ),
]


def serve(host: Host = None, port: Port = 8000, database: DatabaseUrl = None, workers: Workers = 1) -> None:
    _check_range("--port", port, 0, 65535)
    _check_range("--workers", workers, 1, MOST_WORKERS)
    _hand_down("--host", "DICEKEEPER_HOST", host)
    _hand_down("--database", "DICEKEEPER_DATABASE", database)
    with stopping.quietly():
        _run(port, workers, database_given=database is not None)


def _run(port: int, workers: int, *, database_given: bool) -> None:
    from dicekeeper.app.referee import Referee
    from dicekeeper.app.settings import settings_from
    from dicekeeper.cli.serving import greeting, listening, supervisor

    def greet() -> None:
        say(*greeting.lines(listener, settings, database_given=database_given))

    # The port comes first, so that a second copy is refused before it migrates the database under the first.
    with listening.listen(settings_from().listens_on, port) as listener:
        os.environ["DICEKEEPER_HOST"] = str(listener.address)  # Not a name, which may mean anything.
        settings = settings_from()
        if workers == 1:
            from dicekeeper.cli.serving.worker import work

            work(listener.socket, settings, on_ready=greet)
        else:
            Referee(settings.database).close()  # Migrates, or refuses, once for all of them.
            supervisor.supervise(listener.socket, workers, on_ready=greet)


def _hand_down(option: str, variable: str, given: str | None) -> None:
    """An option goes into the environment, where the workers will find it too."""
    if given is None:
        return
    if not given.strip():
        raise Malformed("cli_missing_value", name=option, command="dicekeeper serve")
    os.environ[variable] = given


def _check_range(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Malformed("serve_out_of_range", name=name, least=least, most=most)
