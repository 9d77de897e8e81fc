"""Several workers on one socket.

Each holds one end of a pipe. It says there that it is ready, and stops when the other end closes, which
happens however this process ends. uvicorn's own supervisor leaves its workers running when it is killed.
"""

import multiprocessing
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from dicekeeper.app.settings import HostSettings
from dicekeeper.cli.console import t, warn
from dicekeeper.cli.serving import stopping
from dicekeeper.rules.refusal import Refusal, Unavailable
from dicekeeper.text.refusals import explain

RETRY_SECONDS = 2


class Worker:
    def __init__(self, listener: socket.socket, settings: HostSettings, count: int) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(listener, settings, theirs, count))
        # A terminal sends Ctrl+C to the workers too. They inherit this, and so none prints a traceback.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self.process.start()
        finally:
            signal.signal(signal.SIGINT, before)
            theirs.close()

    def started(self) -> bool:
        """Wait until it serves, or has failed to."""
        with suppress(EOFError, OSError):
            return bool(self.pipe.recv())
        return False


def supervise(
    listener: socket.socket, settings: HostSettings, count: int, *, on_ready: Callable[[], None]
) -> None:
    """Keep `count` workers running until interrupted."""
    workers: list[Worker] = []
    try:
        workers.extend(Worker(listener, settings, count) for _ in range(count))
        if not all(worker.started() for worker in workers):
            raise Unavailable("serve_worker_failed")
        on_ready()
        while True:
            # With a timeout, because on Windows Ctrl+C does not interrupt the wait.
            ended = wait([worker.process.sentinel for worker in workers], timeout=0.5)
            for place, worker in enumerate(workers):
                if worker.process.sentinel in ended:
                    _dismiss([worker])
                    warn(t("A worker has stopped, and another is taking its place."))
                    workers[place] = Worker(listener, settings, count)
                    if not workers[place].started():
                        time.sleep(RETRY_SECONDS)
    finally:
        _dismiss(workers)


def _dismiss(workers: list[Worker]) -> None:
    for worker in workers:
        worker.pipe.close()
    deadline = time.monotonic() + 3 * stopping.GRACE_SECONDS
    try:
        for worker in workers:
            worker.process.join(max(0, deadline - time.monotonic()))
    finally:
        for worker in workers:
            worker.process.kill()


def _work(listener: socket.socket, settings: HostSettings, pipe: Connection, count: int) -> None:
    def dismissed() -> bool:
        try:
            return pipe.poll()
        except OSError:  # How Windows reports a closed pipe.
            return True

    def say_ready() -> None:
        with suppress(OSError):
            pipe.send(True)

    with stopping.quietly([signal.SIGTERM]):
        from dicekeeper.cli.serving.worker import work

        try:
            work(listener, settings, on_ready=say_ready, dismissed=dismissed, workers=count)
        except Refusal as refusal:
            warn(explain(t, refusal))
