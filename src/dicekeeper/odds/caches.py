"""Every cache in this package is an `lru_cache`: bounded, safe across threads, and listed here."""

from dicekeeper.odds.joust import solved
from dicekeeper.odds.passes import answers, lead
from dicekeeper.odds.pool import counted


def clear_caches() -> None:
    for cached in (counted, answers, lead, solved):
        cached.cache_clear()
