"""What a leader gets to choose from: every menu of best picks that a pool can roll, and how often.

Rank the dice as `PoolRoll.best_picks` does: by face, and on equal faces the smaller die first. A menu depends
only on the top two dice, the third face, and the spare: the largest live die outside the top two.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import comb

from dicekeeper.rules.knights import LEAST_EFFECT

# Best picks as (total, effect), highest total first.
Menu = tuple[tuple[int, int], ...]


def count_menus(sizes: Sequence[int]) -> dict[Menu, int]:
    """The number of rolls that offer each menu."""
    held = Counter(sorted(sizes))
    menus: dict[Menu, int] = defaultdict(int)
    menus[((0, LEAST_EFFECT),)] = 1
    for size, dice in held.items():
        for face in range(2, size + 1):
            menus[((face, LEAST_EFFECT),)] += dice
    for first_size, second_size in product(held, repeat=2):
        if first_size == second_size and held[first_size] == 1:
            continue
        for second in range(2, min(first_size, second_size) + 1):
            higher = range(second + 1, first_size + 1)
            level = range(second, second + (first_size <= second_size))
            for firsts in filter(None, (higher, level)):
                for third, spare, rolls in _rest(held, first_size, second_size, second, firsts is level):
                    for first in firsts:
                        menus[_menu(first, first_size, second, second_size, third, spare)] += rolls
    return menus


def _menu(first: int, first_size: int, second: int, second_size: int, third: int, spare: int) -> Menu:
    """Keep the top two, or give one of them up for the effect and take the third face instead."""
    if not spare:
        return ((first + second, LEAST_EFFECT),)
    menu: Menu = ((first + second, spare),)
    for total, effect in (first + third, second_size), (second + third, first_size):
        if effect > menu[-1][1]:
            menu = (*(menu[:-1] if total == menu[-1][0] else menu), (total, effect))
    return menu


def _rest(
    held: Counter[int], first_size: int, second_size: int, second: int, level: bool
) -> Iterator[tuple[int, int, int]]:
    """(third face, spare, rolls) for all the ways that the other dice can rank below the top two.

    `level` says that the first die shows the same face as the second. A spare of 0 is none.
    """
    rest = {size: dice - (size == first_size) - (size == second_size) for size, dice in held.items()}
    peers = rest[second_size]
    # `tops` counts the choices of the top two dice. `crowded` also counts the faces of the second's peers,
    # when these may equal its own: alike dice have no order, so it is enough that one, or two, show it.
    if level and first_size == second_size:
        tops = comb(peers + 2, 2)
        crowded = second ** (peers + 2) - (second + peers + 1) * (second - 1) ** (peers + 1)
    else:
        tops = held[first_size] * (peers + 1)
        crowded = held[first_size] * (second ** (peers + 1) - (second - 1) ** (peers + 1))
    yield 0, 0, tops

    counted, largest_top = dict.fromkeys(rest, 0), max(first_size, second_size)
    for third in range(2, second + 1):
        smaller = tops  # rolls with no face above the third, and no live die as large as the spare
        for spare, dice in rest.items():
            if third < second and spare >= largest_top:
                break  # with such a spare no trade pays, so all third faces are counted together, at the last
            if third == second and spare == second_size:
                up_to = smaller // tops * crowded
            else:
                outranks = third == second and spare < second_size
                up_to = smaller * min(third - outranks, spare) ** dice
            rolls, counted[spare], smaller = up_to - smaller - counted[spare], up_to - smaller, up_to
            if rolls:
                yield third, spare, rolls
