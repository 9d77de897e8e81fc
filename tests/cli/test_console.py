import io
import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from dicekeeper.cli import console
from tests.support.cli import run


def python(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LC_ALL": "C", "LANG": "ru_RU"}, "en"),
        ({"LANGUAGE": "uk:ru:en", "LC_ALL": "en_US"}, "ru"),
        ({"DICEKEEPER_LANGUAGE": "en", "LANGUAGE": "ru"}, "en"),
    ],
)
def test_the_users_language(monkeypatch, environment, code):
    for name in console.LANGUAGE_VARIABLES:
        monkeypatch.setenv(name, environment.get(name, ""))
    assert console.t.code == code


def test_help_and_version():
    assert "Бросить дайспул" in run("--help", language="ru").out
    assert "Действует миньон" in run("check", "--help", language="ru").out
    assert run().out == run("--help").out
    assert run("--version").out == f"dicekeeper {version('dicekeeper')}\n"


def test_a_console_without_cyrillic():
    command = ["-m", "dicekeeper", "check", "д6 (4) взлом"]
    assert "d6 (4)" in python(*command, PYTHONIOENCODING="ascii", DICEKEEPER_LANGUAGE="ru")
    assert json.loads(python(*command, "--json", PYTHONIOENCODING="cp1252"))["note"] == "взлом"


def test_a_note_cannot_steer_the_terminal():
    assert "Note: a [2J" in run("check", "d6 a\x1b[2J").out


def test_the_command_line_starts_without_the_server():
    loaded = python("-c", "import sys, dicekeeper.cli; print(*sys.modules)").split()
    assert not {"fastapi", "sqlalchemy", "uvicorn"} & set(loaded)


@pytest.mark.parametrize(
    ("terminal", "quiet", "shown"), [(True, 0, True), (True, 3600, False), (False, 0, False)]
)
def test_progress_shows_only_on_a_terminal_and_after_a_while(monkeypatch, terminal, quiet, shown):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(console, "QUIET_SECONDS", quiet)
    with console.progress("[b]file", total=2) as report:
        report(1)
    assert ("[b]file" in screen.getvalue()) is shown
