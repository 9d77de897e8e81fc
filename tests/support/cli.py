"""Run a command in this process."""

import io
import json
import os
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

from dicekeeper.cli import app, console


@dataclass(frozen=True)
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def run(*arguments, language="en"):
    """`run("pool", "d10 d8", "--json").json`. Arguments may be paths or numbers."""
    out, err = io.StringIO(), io.StringIO()
    with patch.dict(os.environ, DICEKEEPER_LANGUAGE=language), redirect_stdout(out), redirect_stderr(err):
        status = console.run(app, [str(argument) for argument in arguments])
    return Ran(status, out.getvalue(), err.getvalue())
