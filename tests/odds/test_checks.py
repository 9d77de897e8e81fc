from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekeeper.odds import check_odds, squad_odds
from dicekeeper.rules.minions import CheckRoll
from dicekeeper.rules.refusal import Refusal

dice, bonuses = st.integers(2, 20), st.integers(-12, 12)


@given(dice, bonuses, st.integers(-15, 35))
def test_a_check_equals_counting_faces(die, bonus, difficulty):
    won = sum(CheckRoll(die, face, bonus).beats(difficulty) for face in range(1, die + 1))
    assert check_odds(die, bonus).chance(difficulty) == Fraction(won, die)


@given(dice, bonuses, dice, bonuses)
def test_a_contest_equals_counting_pairs(die, bonus, other_die, other_bonus):
    gaps = [a + bonus - b - other_bonus for a, b in product(range(die), range(other_die))]
    win, tie, lose = sum(gap > 0 for gap in gaps), gaps.count(0), sum(gap < 0 for gap in gaps)
    one, other = check_odds(die, bonus), check_odds(other_die, other_bonus)
    assert one.against(other) == tuple(Fraction(count, len(gaps)) for count in (win, tie, lose))
    assert one.against(other, "reroll") == (Fraction(win, win + lose), 0, Fraction(lose, win + lose))


def test_a_tie_that_no_reroll_can_break_stays_a_tie():
    assert check_odds(1).against(check_odds(1), "reroll") == (0, 1, 0)


@pytest.mark.parametrize(
    ("die", "bonus", "wanted", "difficulty"),
    [
        (10, 0, 0.6, 4),
        (10, 2, 0.6, 6),
        (6, 0, 0.6, 2),
        (10, 2, 1, 2),
        (10, 2, 0, 12),
        (6, -2, 1, 0),
        (6, -9, 1, 0),
    ],
)
def test_the_difficulty_for_a_chance(die, bonus, wanted, difficulty):
    assert check_odds(die, bonus).difficulty_for(wanted) == difficulty


@pytest.mark.parametrize(("people", "chance"), [(1, "1/3"), (10, "1/3"), (11, "3/5"), (500, "3/5")])
def test_a_squad_rolls_by_its_head_count(people, chance):
    assert squad_odds(people, bonus=1).chance(5) == Fraction(chance)


@pytest.mark.parametrize("die", [0, 101])
def test_a_die_that_does_not_exist_is_refused(die):
    with pytest.raises(Refusal, match="odds_no_such_die"):
        check_odds(die)
