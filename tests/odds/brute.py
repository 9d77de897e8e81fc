"""The odds the slow way: every roll and every legal pick, sharing no code with the engine or the rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod

SIZES = (4, 6, 8, 10, 12)


def legal_picks(sizes, faces):
    live = [(face, size) for face, size in zip(faces, sizes, strict=True) if face > 1]
    if len(live) < 3:
        return frozenset({(sum(face for face, _ in live), 4)})
    return frozenset(
        (live[one][0] + live[other][0], size)
        for one, other in combinations(range(len(live)), 2)
        for place, (_, size) in enumerate(live)
        if place not in (one, other)
    )


@cache
def offers(sizes):
    """The chance of each set of legal picks."""
    rolls = product(*(range(1, size + 1) for size in sizes))
    counts = Counter(legal_picks(sizes, faces) for faces in rolls)
    return {picks: Fraction(count, prod(sizes)) for picks, count in counts.items()}


def chance(sizes, difficulty, least):
    return sum(
        share
        for picks, share in offers(tuple(sizes)).items()
        if any(total > max(difficulty, 0) and effect >= least for total, effect in picks)
    )


class Joust:
    """Plain value iteration. A state is (the wounds of sides 0 and 1, the leader); values are side 0's."""

    def __init__(self, first, second):
        self.pools = (tuple(first), tuple(second))
        self.values = {}
        for wounds in product((10, 8, 6, 4, 0), repeat=2):
            self.values[wounds, 0] = self.values[wounds, 1] = 0.5
            moved = 1
            while moved > 1e-13:
                before = self.values[wounds, 0]
                for leader in (1, 0):
                    self.values[wounds, leader] = self._before_the_lead(wounds, leader)
                moved = abs(self.values[wounds, 0] - before)

    def after(self, wounds, leader, lead, answer):
        wounds = list(wounds)
        if lead[0] != answer[0]:
            struck, effect = (1 - leader, lead[1]) if lead[0] > answer[0] else (leader, answer[1])
            wounds[struck] = effect if effect > wounds[struck] else wounds[struck] + 2
            if wounds[struck] == 12:
                return float(struck)
        return self.values[tuple(wounds), 1 - leader]

    def after_the_lead(self, wounds, leader, lead):
        rolls = self._rolls(wounds, 1 - leader)
        value = {pick: self.after(wounds, leader, lead, pick) for pick in frozenset().union(*rolls)}
        return self._expect(rolls, 1 - leader, value)

    def _before_the_lead(self, wounds, leader):
        rolls = self._rolls(wounds, leader)
        value = {pick: self.after_the_lead(wounds, leader, pick) for pick in frozenset().union(*rolls)}
        return self._expect(rolls, leader, value)

    def _rolls(self, wounds, side):
        return offers(self.pools[side] + ((wounds[1 - side],) if wounds[1 - side] else ()))

    @staticmethod
    def _expect(rolls, side, value):
        best = min if side else max
        return sum(
            share.numerator / share.denominator * best(map(value.get, picks))
            for picks, share in rolls.items()
        )
