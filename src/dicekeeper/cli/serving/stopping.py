"""Ctrl+C and SIGTERM: the usual ways to end a server, and no failure."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

GRACE_SECONDS = 3


@contextmanager
def quietly() -> Iterator[None]:
    """Either one leaves the block, as far as it has got."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGTERM, before)
