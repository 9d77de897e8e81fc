"""The system's commands, for install.sh in a temporary root: `stand_in.py ROOT COMMAND ARGUMENTS…`.

Every call is recorded. `systemctl` really starts and stops the units that the script wrote.
"""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

root, command, arguments = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
pid_file = root / "run/dicekeeper.pid"


def running():
    try:
        return Path("/proc", pid_file.read_text(), "stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def stop():
    if running():
        os.kill(int(pid_file.read_text()), signal.SIGTERM)
    deadline = time.monotonic() + 30
    while running() and time.monotonic() < deadline:
        time.sleep(0.05)
    pid_file.unlink(missing_ok=True)


def start(unit):
    text = (root / "etc/systemd/system" / f"{unit}.service").read_text()
    line, folder = (re.search(f"^{key}=(.*)", text, re.M)[1] for key in ("ExecStart", "WorkingDirectory"))
    with (root / "journal").open("ab") as log:
        bare = {"PATH": os.defpath}
        return subprocess.Popen(shlex.split(line), cwd=folder, env=bare, stdout=log, stderr=log)


with (root / "calls").open("a") as calls:
    print(command, *arguments, file=calls)

match [command, *(word for word in arguments if word != "--quiet")]:
    case ["runuser" | "sudo", "-u", _, "--", *_]:
        os.execvp(arguments[3], arguments[3:])
    case ["getent", "passwd", _]:
        sys.exit("\nuseradd " not in (root / "calls").read_text())
    case ["getent", "hosts", _]:
        sys.exit(2)
    case ["journalctl", *_]:
        print((root / "journal").read_text())
    case ["systemctl", "restart", "dicekeeper"]:
        stop()
        pid_file.write_text(str(start("dicekeeper").pid))
    case ["systemctl", "stop", "dicekeeper"]:
        stop()
    case ["systemctl", "is-active", "dicekeeper"]:
        sys.exit(not running())
    case ["systemctl", "start", "dicekeeper-backup"]:
        sys.exit(start("dicekeeper-backup").wait())
