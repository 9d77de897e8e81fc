"""How far the faces rolled so far are from what fair dice would give."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import erfc, sqrt
from typing import Literal

from dicekeeper.rules.dice import check_faces

Band = Literal["too_few", "ordinary", "a_little_high", "a_little_low", "unusually_high", "unusually_low"]

ENOUGH_DICE = 20
A_LITTLE = 2.0
# Every player looks again after every roll, and at most tables fair dice pass 2 sooner or later.
UNUSUAL = 4.0


@dataclass(frozen=True)
class Luck:
    dice: int
    score: float  # standard deviations above expectation; below it, negative
    share: float  # of fair tables, those at least this far out either way, by the normal approximation
    band: Band


def luck_of(faces: Mapping[int, Mapping[int, int]]) -> Luck:
    """Judge counts of faces, given by die size and then by face. Every die weighs the same."""
    dice, deviation = 0, 0.0
    for size, counts in faces.items():
        check_faces([size] * len(counts), list(counts))
        if size > 1:
            mean, spread = (size + 1) / 2, sqrt((size**2 - 1) / 12)
            dice += sum(counts.values())
            deviation += sum((face - mean) * count for face, count in counts.items()) / spread
    score = deviation / sqrt(dice) if dice else 0.0
    return Luck(dice, score, erfc(abs(score) / sqrt(2)), _band(dice, score))


def _band(dice: int, score: float) -> Band:
    if dice < ENOUGH_DICE:
        return "too_few"
    if abs(score) < A_LITTLE:
        return "ordinary"
    if abs(score) < UNUSUAL:
        return "a_little_high" if score > 0 else "a_little_low"
    return "unusually_high" if score > 0 else "unusually_low"
