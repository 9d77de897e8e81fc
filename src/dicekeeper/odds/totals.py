"""How many rolls of a pool give each total, counted in closed form. docs/odds.md has the method."""

from collections.abc import Sequence
from math import prod

from dicekeeper.rules.dice import Die

HIGHEST_TOTAL = 2 * Die.D12


def _by_face(sizes: Sequence[int], top: int) -> tuple[list[int], list[int]]:
    """For each face up to `top`: how many of the dice have it, and how many rolls show nothing higher."""
    having, at_most = [0], [0]
    left, exhausted = len(sizes), 1
    for face in range(1, top + 1):
        having.append(left)
        at_most.append(exhausted * face**left)
        if ending := sizes.count(face):
            left -= ending
            exhausted *= face**ending
    return having, at_most


def highest_totals(sizes: Sequence[int]) -> list[int]:
    """For each total, the number of rolls in which it is the highest that can be picked."""
    top = max(sizes)
    having, at_most = _by_face(sizes, top)
    rolls = [0] * (HIGHEST_TOTAL + 1)
    rolls[0] = 1
    # With one die set aside as the highest, the rolls of the others by their own best face.
    seconds = [(0, 1)]
    below = 1
    for first in range(2, top + 1):
        dice = having[first]
        for second, ways in seconds:
            rolls[first + second] += dice * ways
        rolls[2 * first] += at_most[first] - at_most[first - 1] - dice * below
        others = at_most[first] // first
        seconds.append((first, others - below))
        below = others
    return rolls


def totals_sparing(small: Sequence[int], big: Sequence[int]) -> list[int]:
    """For each total, the number of rolls in which it is the highest that spares a big die for the effect.

    The die to spare is always the lowest live big one. Rolls with no such pick are counted under 0.
    """
    top = max(big)
    small_having, small_at_most = _by_face(small, top)
    big_having, big_at_most = _by_face(big, top)
    rolls = [0] * (HIGHEST_TOTAL + 1)
    lone_above = sum(big) - len(big)  # rolls of the big dice whose one live die is above the face in hand
    partners = 0  # ways for another big die to be live, at or below that face
    # The rolls with no kept die above a face, in three terms that each depend on that face alone.
    under_small, under_big, under_pair, under = lone_above, 0, 1, lone_above
    seconds: list[tuple[int, int, int, int]] = []
    for first in range(2, top + 1):
        smalls, bigs = small_having[first], big_having[first]
        pairs = bigs * partners + bigs * (bigs - 1) // 2  # just two big dice live, the higher on this face
        for second, after_small, after_big, after_pair in seconds:
            rolls[first + second] += smalls * after_small + bigs * after_big + pairs * after_pair
        alone = smalls * under_small + bigs * under_big + pairs * under_pair

        lone_above -= bigs
        partners += bigs - 1
        small_rolls = small_at_most[first]
        now = small_rolls * (big_at_most[first] - 1 + lone_above)
        now_small = now // first
        now_big = small_rolls * (big_at_most[first] // first - 1 - partners)
        rolls[2 * first] += now - under - alone
        seconds.append((first, now_small - under_small, now_big - under_big, small_rolls - under_pair))
        under_small, under_big, under_pair, under = now_small, now_big, small_rolls, now
    rolls[0] = prod(small) * prod(big) - sum(rolls)
    return rolls
