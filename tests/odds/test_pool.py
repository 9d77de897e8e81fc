import json
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bench.icepool_baseline import success
from dicekeeper.odds import hold_odds, pool_odds
from dicekeeper.odds.menus import count_menus
from dicekeeper.rules.knights import PoolRoll
from dicekeeper.rules.refusal import Illegal, TooMuch
from tests.odds import brute
from tests.odds.brute import SIZES

VECTORS = json.loads((Path(__file__).parents[1] / "vectors" / "odds.json").read_text())
SHEET = [10, 8, 6, 8, 6]


def pools(most):
    return st.lists(st.sampled_from(SIZES), min_size=1, max_size=most).map(tuple)


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: f"{vector['dice']}>{vector['difficulty']}")
def test_the_vectors(vector):
    odds = pool_odds(vector["dice"])
    found = {str(size): str(odds.chance(difficulty=vector["difficulty"], effect=size)) for size in SIZES}
    assert found == vector["success"]


@given(pools(3))
@example((12, 4, 8, 4))
@example((4, 6, 4, 6, 8))
@settings(max_examples=20)
def test_every_difficulty_equals_brute_force(sizes):
    for difficulty, effect in product((-3, *range(26), 1000), SIZES):
        assert pool_odds(sizes).chance(difficulty, effect) == brute.chance(sizes, difficulty, effect)


@given(st.integers(1, 30).flatmap(lambda n: st.tuples(*[st.sampled_from(SIZES)] * n)), st.integers(0, 24))
@settings(max_examples=30)
def test_large_pools_equal_icepool(sizes, difficulty):
    assert {size: pool_odds(sizes).chance(difficulty, size) for size in SIZES} == success(sizes, difficulty)


@given(pools(3))
@settings(max_examples=20)
def test_highest_totals_equal_brute_force(sizes):
    expected = Counter()
    for picks, share in brute.offers(sizes).items():
        expected[max(picks)[0]] += share
    assert pool_odds(sizes).totals() == expected


@given(pools(3), pools(3), st.sampled_from(SIZES))
@settings(max_examples=20)
def test_opposed_actions_equal_brute_force(actor, opponent, least):
    expected = sum(
        share * other_share
        for picks, share in brute.offers(actor).items()
        for answers, other_share in brute.offers(opponent).items()
        if any(effect >= least and total > max(answers)[0] for total, effect in picks)
    )
    assert pool_odds(actor).against(opponent, least) == expected


@given(pools(3), st.integers(0, 25))
@settings(max_examples=40)
def test_a_held_total_equals_brute_force(opponent, total):
    expected = [0, 0, 0]
    for answers, share in brute.offers(opponent).items():
        best = max(answers)[0]
        expected[0 if total > best else 1 if total == best else 2] += share
    assert list(hold_odds(total, opponent)) == expected


@pytest.mark.parametrize(
    "sizes",
    [(4,), (6, 6), (12, 10, 8, 6), (8, 8, 8, 4), (4, 4, 4, 4, 4, 6), (6, 4, 6, 8, 6), (4, 10, 10, 4, 6)],
)
def test_menus_are_those_that_the_rules_offer(sizes):
    rolls = product(*(range(1, size + 1) for size in sizes))
    menus = (
        tuple((pick.total, pick.effect) for pick in PoolRoll(sizes, faces).best_picks()) for faces in rolls
    )
    assert count_menus(sizes) == Counter(menus)


@given(pools(13), st.integers(0, 24), st.sampled_from(SIZES))
@settings(max_examples=40)
def test_menus_of_large_pools_agree_with_their_chances(sizes, difficulty, least):
    menus = count_menus(sizes)
    won = sum(n for menu, n in menus.items() if any(t > difficulty and e >= least for t, e in menu))
    assert sum(menus.values()) == prod(sizes)
    assert Fraction(won, prod(sizes)) == pool_odds(sizes).chance(difficulty, least)


@pytest.mark.parametrize(
    ("sizes", "wanted", "effect", "difficulty"),
    [
        (SHEET, 0.68, 4, 11),
        (SHEET, 0.39, 10, 11),
        (SHEET, 1, 4, 0),
        (SHEET, 0, 4, 18),
        ([10], 0.65, 4, 3),
        ([10], 0.15, 4, 8),
    ],
)
def test_the_difficulty_for_a_chance(sizes, wanted, effect, difficulty):
    assert pool_odds(sizes).difficulty_for(wanted, effect) == difficulty


@pytest.mark.parametrize(
    ("ask", "kind", "code"),
    [
        (lambda: pool_odds([6] * 31), TooMuch, "pool_too_large"),
        (lambda: pool_odds([]), Illegal, "empty_pool"),
        (lambda: pool_odds([10, 7]), Illegal, "not_a_pool_die"),
        (lambda: pool_odds(SHEET).chance(5, effect=7), Illegal, "odds_no_such_effect"),
        (lambda: pool_odds(SHEET).difficulty_for(60), Illegal, "odds_no_such_chance"),
        (lambda: pool_odds(SHEET).difficulty_for(float("nan")), Illegal, "odds_no_such_chance"),
    ],
)
def test_refusals(ask, kind, code):
    with pytest.raises(kind, match=code):
        ask()
