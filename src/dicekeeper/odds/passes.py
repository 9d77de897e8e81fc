"""One pass of a joust: how a pool leads, how it answers, and what the leader's best choice is worth."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from operator import mul

from dicekeeper.odds.menus import count_menus
from dicekeeper.odds.pool import EFFECTS, pool_odds
from dicekeeper.odds.totals import HIGHEST_TOTAL


@dataclass(frozen=True)
class Answer:
    """What comes of a leading total, when the answer is the strongest pick that beats it."""

    holds: float
    ties: float
    beaten: tuple[float, ...]  # by the effect that lands, d4 first


@dataclass(frozen=True)
class Lead:
    """The menus that a pool can roll, with their chances. A menu names picks by their place in `picks`."""

    picks: tuple[tuple[int, int], ...]
    forced: tuple[float, ...]  # for each pick, the chance that it is the only best one
    twos: tuple[tuple[int, int, float], ...]
    threes: tuple[tuple[int, int, int, float], ...]

    def choices(self, worth: list[float]) -> list[float]:
        """The chance of each pick, for a leader who always takes the one worth most."""
        chosen = list(self.forced)
        for one, other, share in self.twos:
            chosen[one if worth[one] >= worth[other] else other] += share
        for one, other, last, share in self.threes:
            better = one if worth[one] >= worth[other] else other
            chosen[better if worth[better] >= worth[last] else last] += share
        return chosen


@lru_cache(maxsize=256)
def answers(pool: tuple[int, ...]) -> tuple[Answer, ...]:
    """This pool's answer to each leading total."""
    odds, found, reached = pool_odds(pool), [], 1.0
    for total in range(HIGHEST_TOTAL + 1):
        at_least = [float(odds.chance(total, effect)) for effect in EFFECTS]
        beaten = tuple(chance - larger for chance, larger in zip(at_least, [*at_least[1:], 0], strict=True))
        found.append(Answer(holds=1 - reached, ties=reached - at_least[0], beaten=beaten))
        reached = at_least[0]
    return tuple(found)


@lru_cache(maxsize=128)
def lead(pool: tuple[int, ...]) -> Lead:
    menus, rolls = count_menus(pool), prod(pool)
    picks = sorted({pick for menu in menus for pick in menu})
    place = {pick: index for index, pick in enumerate(picks)}
    forced, twos, threes = [0.0] * len(picks), [], []
    for menu, count in menus.items():
        match menu:
            case (only,):
                forced[place[only]] = count / rolls
            case (one, other):
                twos.append((place[one], place[other], count / rolls))
            case (one, other, last):
                threes.append((place[one], place[other], place[last], count / rolls))
    return Lead(tuple(picks), tuple(forced), tuple(twos), tuple(threes))


@dataclass(frozen=True)
class Pass:
    """A pass, with the leader's chance of the whole joust after each wound that it can deal or bring."""

    leading: tuple[int, ...]
    answering: tuple[int, ...]
    after_dealing: Mapping[int, float]  # by effect, d4 first
    after_taking: Mapping[int, float]

    def worth(self, total: int, effect: int, after_tie: float) -> float:
        """The leader's chance of the joust with this pick."""
        answer = answers(self.answering)[total]
        worth = answer.holds * self.after_dealing[effect] + answer.ties * after_tie + self._beaten(answer)
        return min(max(worth, 0.0), 1.0)

    def best(self, after_tie: float) -> tuple[float, float]:
        """The leader's chance of the joust when picking best, and the chance of a tie under those picks."""
        menus, replies = lead(self.leading), answers(self.answering)
        unless_held = [answer.ties * after_tie + self._beaten(answer) for answer in replies]
        worth = [
            replies[total].holds * self.after_dealing[effect] + unless_held[total]
            for total, effect in menus.picks
        ]
        chosen = menus.choices(worth)
        ties = [replies[total].ties for total, _ in menus.picks]
        return sum(map(mul, chosen, worth)), sum(map(mul, chosen, ties))

    def _beaten(self, answer: Answer) -> float:
        return float(sum(map(mul, answer.beaten, self.after_taking.values())))
