"""The terminal: the user's language, output, progress, and how bad input ends a command."""

import io
import json
import locale
import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Annotated, Any

import typer

from dicekeeper.rules.refusal import Refusal
from dicekeeper.text.language import Language, language_for, phrase
from dicekeeper.text.refusals import explain

BAD_INPUT = 2
QUIET_SECONDS = 1.0
LANGUAGE_VARIABLES = ("DICEKEEPER_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")

AsJson = Annotated[bool, typer.Option("--json", help=phrase("Print one JSON object."))]

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class _UsersLanguage(Language):
    """Looks at the environment each time, so that it can be imported before the user is known."""

    def __init__(self) -> None:
        pass

    @property
    def code(self) -> str:
        chosen = next(filter(None, map(os.environ.get, LANGUAGE_VARIABLES)), None)
        if chosen is None:
            with suppress(ValueError):
                chosen = locale.getlocale()[0]
        return language_for((chosen or "").replace(":", ",")).code


t: Language = _UsersLanguage()


def say(*lines: str) -> None:
    """Print plain text. Nothing in it is read as markup, or reaches the terminal as a control code."""
    print(_inert("\n".join(lines)), flush=True)


def warn(message: str) -> None:
    """Like `say`, on standard error."""
    print(_inert(message), file=sys.stderr, flush=True)


def print_json(answer: Mapping[str, Any]) -> None:
    """One line of JSON, with letters escaped only where the output is not UTF-8."""
    text = json.dumps(answer, ensure_ascii=False)
    in_utf8 = (sys.stdout.encoding or "utf-8").lower().replace("-", "") == "utf8"
    print(text if in_utf8 and text.isprintable() else json.dumps(answer), flush=True)


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Give a function to call with the amount done so far. A bar appears after a second, on a terminal."""
    started, on_terminal = time.monotonic(), sys.stderr.isatty()
    show: Callable[[float], None] | None = None

    def report(done: float) -> None:
        nonlocal show
        if show is None and on_terminal and time.monotonic() - started >= QUIET_SECONDS:
            show = stack.enter_context(_bar(description, total))
        if show is not None:
            show(done)

    with ExitStack() as stack:
        yield report


def run(app: typer.Typer, arguments: Sequence[str] | None) -> int:
    """Run a command and give its exit status. Here alone bad input becomes one message and status 2."""
    if arguments is None:
        _start_again_in_utf8()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    command = typer.main.get_command(app)
    try:
        status = command.main(arguments, "dicekeeper", standalone_mode=False, windows_expand_args=False)
    except Refusal as refusal:
        warn(explain(t, refusal))
        return BAD_INPUT
    except typer.TyperException as error:
        warn(error.format_message())
        return BAD_INPUT
    except typer.Abort:
        return 1
    return status if isinstance(status, int) else 0


def _start_again_in_utf8() -> None:
    """An ASCII locale cannot read Russian. Decoding the arguments alone would leave file names broken."""
    if sys.getfilesystemencoding() == "ascii" and not all(map(str.isascii, sys.argv)):
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


@contextmanager
def _bar(description: str, total: float | None) -> Iterator[Callable[[float], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(
        *columns, TimeRemainingColumn(), console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(_inert(description), total=total)
        yield lambda done: bar.update(task, completed=done)


def _inert(text: str) -> str:
    return _CONTROLS.sub(" ", text)
