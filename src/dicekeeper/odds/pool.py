"""The exact odds of a `knights` pool: against a difficulty, and against another pool."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from dicekeeper.odds.totals import HIGHEST_TOTAL, highest_totals, totals_sparing
from dicekeeper.rules.dice import MAX_POOL, Die
from dicekeeper.rules.knights import LEAST_EFFECT, as_pool
from dicekeeper.rules.refusal import Illegal

EFFECTS = tuple(int(die) for die in Die)


class Outcomes(NamedTuple):
    """The chances of the higher total, an equal one and the lower. They add up to 1."""

    win: Fraction
    tie: Fraction
    lose: Fraction


@dataclass(frozen=True, eq=False)
class PoolOdds:
    """A pool's chances at every difficulty. `effect` always means "with at least this effect"."""

    sizes: tuple[int, ...]
    _rolls: int
    _beating: dict[int, list[int]]  # by effect, then by difficulty: the number of rolls that succeed

    def chance(self, difficulty: int, effect: int = LEAST_EFFECT) -> Fraction:
        """The chance that some legal pick beats the difficulty."""
        # A roll with no live dice beats nothing, so a negative difficulty is no easier than 0.
        place = 0 if difficulty < 0 else HIGHEST_TOTAL if difficulty > HIGHEST_TOTAL else difficulty
        return Fraction(self._row(effect)[place], self._rolls)

    def difficulties(self) -> range:
        """From 0 to the easiest that no roll beats."""
        return range(sum(self.sizes[-2:]) + 1)

    def difficulty_for(self, wanted: float | Fraction, effect: int = LEAST_EFFECT) -> int:
        """The difficulty whose chance is nearest the wanted one (0 to 1). Of two as near, the lower."""
        share = as_chance(wanted)
        return min(self.difficulties(), key=lambda level: abs(self.chance(level, effect) - share))

    def totals(self) -> dict[int, Fraction]:
        """The chance of each highest total that can occur, lowest first."""
        above = [self._rolls, *self._row(LEAST_EFFECT)]
        counts = enumerate(map(sub, above, above[1:]))
        return {total: Fraction(rolls, self._rolls) for total, rolls in counts if rolls}

    def against(self, opponent: Sequence[int], effect: int = LEAST_EFFECT) -> Fraction:
        """The chance that an action succeeds when the opponent answers with this pool. A tie fails."""
        answers = pool_odds(opponent).totals()
        return sum((share * self.chance(total, effect) for total, share in answers.items()), Fraction())

    def _row(self, effect: int) -> list[int]:
        try:
            return self._beating[effect]
        except KeyError:
            raise Illegal("odds_no_such_effect", size=effect) from None


def pool_odds(sizes: Sequence[int]) -> PoolOdds:
    """The odds of a pool of up to 30 dice, given as sizes in any order."""
    if not (0 < len(sizes) <= MAX_POOL and set(sizes).issubset(EFFECTS)):
        as_pool(sizes)  # names the fault; on a sound pool it would be much of the cost
    return counted(tuple(sorted(map(int, sizes))))


def hold_odds(total: int, opponent: Sequence[int]) -> Outcomes:
    """How a picked total fares against a pool that is yet to roll.

    An action succeeds only on `win`. In a joust nothing lands on `tie`.
    """
    answer = pool_odds(opponent)
    lose = answer.chance(total)
    win = 1 - answer.chance(total - 1) if total > 0 else Fraction()
    return Outcomes(win, 1 - win - lose, lose)


def as_chance(wanted: float | Fraction) -> Fraction:
    """A wanted chance as it was written: 0.6 is three fifths, whatever binary makes of it."""
    if not 0 <= wanted <= 1:
        raise Illegal("odds_no_such_chance")
    return Fraction(str(wanted))


@lru_cache(maxsize=1024)
def counted(sizes: tuple[int, ...]) -> PoolOdds:
    """The odds of dice in ascending order. Effects that the same dice could give share one count."""
    totals = highest_totals(sizes)
    rolls = sum(totals)
    beating = {EFFECTS[0]: _above(totals, rolls)}
    by_split = {len(sizes): [0] * (HIGHEST_TOTAL + 1)}
    for effect in EFFECTS[1:]:
        split = bisect_left(sizes, effect)
        if split not in by_split:
            by_split[split] = _above(totals_sparing(sizes[:split], sizes[split:]), rolls)
        beating[effect] = by_split[split]
    return PoolOdds(sizes, rolls, beating)


def _above(totals: list[int], rolls: int) -> list[int]:
    return list(accumulate(totals, sub, initial=rolls))[1:]
