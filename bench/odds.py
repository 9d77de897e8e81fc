"""The odds engine beside the icepool baseline, with cold caches. Times are CPU time: the median of rounds."""

import platform
import subprocess
import sys
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import cycle, islice
from statistics import median
from time import process_time

import icepool.math

from bench.icepool_baseline import success
from dicekeeper.odds import MAX_JOUST_POOL, joust_odds, pool_odds
from dicekeeper.odds.caches import clear_caches

SHEET_FIRST, SHEET_SECOND = [10, 8, 6, 8, 6], [10, 8, 6, 8]
DIFFICULTY = 11
ROUNDS = 9
POOL_TARGET, JOUST_TARGET, MEMORY_TARGET = 50, 25, 200

# A process of its own, so that nothing else is counted. Linux's getrusage would include the parent's peak.
PEAK_MEMORY = """
import re, resource, sys
from dicekeeper.odds import joust_odds
joust_odds({}, {})
if sys.platform == "linux":
    print(int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024)
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def run() -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}, icepool {icepool.__version__}")
    pools()
    sheet_joust()
    growth()


def pools() -> None:
    print(f"\nA pool's chances at all five effects (target: at least {POOL_TARGET} times the baseline)")
    print(f"{'dice':>4} {'icepool, ms':>12} {'ours, ms':>9} {'ratio':>6}")
    for sizes in (SHEET_FIRST, *map(mixed, (5, 10, 20, 30))):
        if our_table(sizes) != success(sizes, DIFFICULTY):
            raise SystemExit(f"The engine and the baseline disagree on {sizes}.")
        theirs, ours = side_by_side(
            partial(success, sizes, DIFFICULTY), partial(our_table, sizes), repeats=50
        )
        note = verdict(theirs / ours >= POOL_TARGET) + (" (the rule sheet's)" if sizes is SHEET_FIRST else "")
        print(f"{len(sizes):4} {theirs * 1e3:12.1f} {ours * 1e3:9.3f} {theirs / ours:6.0f}  {note}")


def sheet_joust() -> None:
    table, joust = side_by_side(
        partial(success, SHEET_FIRST, DIFFICULTY), partial(joust_odds, SHEET_FIRST, SHEET_SECOND), repeats=1
    )
    print(f"\nThe rule sheet's joust (target: at most {JOUST_TARGET} times the baseline's five-die table)")
    ratio = joust / table
    print(f"{joust * 1e3:.1f} ms against {table * 1e3:.1f} ms: {ratio:.1f}  {verdict(ratio <= JOUST_TARGET)}")


def growth() -> None:
    print("\nA joust between two different pools of mixed sizes")
    print(f"{'dice a side':>11} {'ms':>6}")
    for dice in range(2, MAX_JOUST_POOL + 1, 2):
        seconds = median(cold(partial(joust_odds, *rivals(dice))) for _ in range(ROUNDS))
        print(f"{dice:11} {seconds * 1e3:6.0f}")
    code = PEAK_MEMORY.format(*rivals(MAX_JOUST_POOL))
    peak = int(subprocess.check_output([sys.executable, "-c", code])) / 1e6
    print(f"\nThe largest joust's peak memory, Python included (target: under {MEMORY_TARGET} MB)")
    print(f"{peak:.0f} MB  {verdict(peak < MEMORY_TARGET)}")


def mixed(dice: int) -> list[int]:
    """Every size in turn, which is the most work for the engine."""
    return list(islice(cycle((12, 10, 8, 6, 4)), dice))


def rivals(dice: int) -> tuple[list[int], list[int]]:
    """Two pools that differ, so that they share little work."""
    return mixed(dice), [*mixed(dice - 1), 12]


def our_table(sizes: Sequence[int]) -> dict[int, Fraction]:
    odds = pool_odds(sizes)
    return {effect: odds.chance(DIFFICULTY, effect) for effect in (4, 6, 8, 10, 12)}


def side_by_side(
    theirs: Callable[[], object], ours: Callable[[], object], repeats: int
) -> tuple[float, float]:
    """Take turns, so that a busy spell slows both."""
    rounds = [(cold(theirs), cold(ours, repeats)) for _ in range(ROUNDS)]
    return median(their for their, _ in rounds), median(our for _, our in rounds)


def cold(work: Callable[[], object], repeats: int = 1) -> float:
    """The seconds for one run, with the clearing of the caches counted in."""
    started = process_time()
    for _ in range(repeats):
        clear_caches()
        icepool.math.comb_row_cache.clear()
        work()
    return (process_time() - started) / repeats


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"
