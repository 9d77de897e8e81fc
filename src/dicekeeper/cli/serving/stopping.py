"""Ctrl+C and SIGTERM: the usual ways to end a server, and no failure."""

import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

GRACE_SECONDS = 3


@contextmanager
def quietly(signals: Sequence[signal.Signals] = (signal.SIGINT, signal.SIGTERM)) -> Iterator[None]:
    """Any of them leaves the block, as far as it has got, even if a shell started us ignoring it."""
    before = {one: signal.signal(one, signal.default_int_handler) for one in signals}
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        for one, handler in before.items():
            signal.signal(one, handler)
