"""`serve`: the options, and what the host is told."""

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from dicekeeper.cli.console import say, t, warn
from dicekeeper.rules.refusal import Malformed
from dicekeeper.text.language import phrase

if TYPE_CHECKING:
    from dicekeeper.app.settings import HostSettings
    from dicekeeper.cli.serving.listening import Listener

SERVE = phrase("Start the server, for playing in a browser.")
MOST_WORKERS = 32


def serve(
    host: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help=phrase("Where to listen: 0.0.0.0 lets the home network in. Default: this computer only."),
        ),
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", help=phrase("The port, or 0 for any free one."))] = 8000,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help=phrase("An SQLite file or a PostgreSQL address. Default: a file in your data folder."),
        ),
    ] = None,
    workers: Annotated[
        int, typer.Option(metavar="N", help=phrase("How many processes answer requests."))
    ] = 1,
) -> None:
    _check_range("--port", port, 0, 65535)
    _check_range("--workers", workers, 1, MOST_WORKERS)
    from dicekeeper.cli.serving import listening, stopping

    with stopping.quietly():
        settings = _settings(host, database)
        with listening.listen(settings.listens_on, port) as listener:
            _run(listener, settings, workers, database_given=database is not None)


def _run(listener: "Listener", settings: "HostSettings", workers: int, *, database_given: bool) -> None:
    from dicekeeper.app.referee import Referee
    from dicekeeper.cli.serving import greeting, supervisor

    def greet() -> None:
        say(*greeting.lines(listener, settings, database_given=database_given))

    if workers == 1:
        from dicekeeper.cli.serving import worker

        worker.work(listener.socket, settings, on_ready=greet)
    else:
        Referee(settings.database).close()  # Migrates, or refuses, once for all of them.
        supervisor.supervise(listener.socket, workers, on_ready=greet)


def _settings(host: str | None, database: str | None) -> "HostSettings":
    """Options go into the environment, where the workers will find them too."""
    from dicekeeper.app.settings import settings_from

    for option, name, given in (
        ("--host", "DICEKEEPER_HOST", host),
        ("--database", "DICEKEEPER_DATABASE", database),
    ):
        if given is not None:
            if not given.strip():
                raise Malformed("cli_missing_value", name=option, command="dicekeeper serve")
            os.environ[name] = given
    if settings_from().telegram_token and find_spec("aiogram") is None:
        warn(t("The Telegram bot is off: install dicekeeper again with its “telegram” extra."))
        del os.environ["DICEKEEPER_TELEGRAM_TOKEN"]
    return settings_from()


def _check_range(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Malformed("serve_out_of_range", name=name, least=least, most=most)
