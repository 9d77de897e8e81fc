from collections import Counter, defaultdict
from random import Random

import pytest

from dicekeeper.odds import luck_of
from dicekeeper.rules.refusal import Illegal


@pytest.mark.parametrize(
    ("faces", "dice", "score", "band"),
    [
        ({}, 0, 0, "too_few"),
        ({1: {1: 50}}, 0, 0, "too_few"),
        ({2: {2: 16}}, 16, 4, "too_few"),
        ({6: dict.fromkeys(range(1, 7), 5)}, 30, 0, "ordinary"),
        ({2: {1: 41, 2: 59}}, 100, 1.8, "ordinary"),
        ({2: {1: 35, 2: 65}}, 100, 3, "a_little_high"),
        ({2: {1: 65, 2: 35}}, 100, -3, "a_little_low"),
        ({2: {1: 25, 2: 75}}, 100, 5, "unusually_high"),
        ({2: {1: 75, 2: 25}}, 100, -5, "unusually_low"),
        ({7: {1: 16}, 2: {2: 9}}, 25, -3, "a_little_low"),
    ],
)
def test_the_score_and_its_band(faces, dice, score, band):
    luck = luck_of(faces)
    assert (luck.dice, luck.score, luck.band) == (dice, pytest.approx(score), band)


def test_the_share_counts_both_directions():
    assert luck_of({2: {1: 40, 2: 60}}).share == pytest.approx(0.0455, abs=1e-4)


def test_a_face_that_the_die_lacks_is_refused():
    with pytest.raises(Illegal, match="no_such_face"):
        luck_of({6: {7: 1}})


def bands_seen(chance, roll):
    """Every band that a player meets, looking after each of a hundred five-dice rolls."""
    faces, seen = defaultdict(Counter), set()
    for _ in range(100):
        for size in (10, 8, 6, 8, 6):
            faces[size][roll(chance, size)] += 1
        seen.add(luck_of(faces).band)
    return seen


def test_fair_dice_are_hardly_ever_unusual_however_often_one_looks():
    chance = Random(1)
    players = [bands_seen(chance, lambda chance, size: chance.randint(1, size)) for _ in range(300)]
    assert sum(bool(seen & {"unusually_high", "unusually_low"}) for seen in players) <= 2


def test_taking_the_better_of_two_rolls_is_noticed():
    seen = bands_seen(Random(1), lambda chance, size: max(chance.randint(1, size), chance.randint(1, size)))
    assert "unusually_high" in seen
