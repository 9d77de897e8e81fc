import os
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix" or not shutil.which("make"), reason="needs make")


@pytest.mark.parametrize(
    ("python", "hint"),
    [
        ("exit 1", "needs Python 3.11 or newer"),
        # As on Debian without python3-venv: half of the environment is made.
        ('[ "$1" = -c ] || { mkdir -p .venv/bin; exit 1; }', "sudo apt install python3-venv"),
    ],
)
def test_an_unfit_python_gets_a_hint_and_leaves_nothing_behind(source, tmp_path, python, hint):
    stand_in = tmp_path / "python3"
    stand_in.write_text(f"#!/bin/sh\n{python}\n")
    stand_in.chmod(0o755)
    ran = subprocess.run(["make", "run", f"PYTHON={stand_in}"], cwd=source, capture_output=True, text=True)
    assert ran.returncode != 0
    assert hint in ran.stderr
    assert not (source / ".venv").exists()
