import json
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekeeper.rules.dice import Die
from dicekeeper.rules.knights import PoolRoll, is_out, wound_after
from dicekeeper.rules.refusal import Illegal

VECTORS = json.loads((Path(__file__).parents[1] / "vectors/picks.json").read_text(encoding="utf-8"))
FALLEN = st.lists(
    st.sampled_from([4, 6, 8, 10, 12]).flatmap(lambda size: st.tuples(st.just(size), st.integers(1, size))),
    min_size=1,
    max_size=8,
)
EXAMPLE = PoolRoll([10, 8, 6, 8, 6], [7, 6, 1, 2, 4])


def outcomes(picks):
    return [(pick.total, pick.effect) for pick in picks]


def test_the_stored_picks():
    for vector in VECTORS:
        best = PoolRoll(vector["dice"], vector["faces"]).best_picks()
        assert outcomes(best) == [(pick["total"], pick["effect"]) for pick in vector["picks"]], vector


@given(FALLEN, st.frozensets(st.integers(0, 7), max_size=2))
def test_picks_agree_with_a_brute_force(fallen, struck):
    live = [(size, face) for place, (size, face) in enumerate(fallen) if face != 1 and place not in struck]
    legal = {(a[1] + b[1], c[0]) for a, b, c in permutations(live, 3)} or {(sum(face for _, face in live), 4)}
    best = [one for one in legal if not any(o != one and o[0] >= one[0] and o[1] >= one[1] for o in legal)]
    roll = PoolRoll(*zip(*fallen, strict=True), struck)
    assert set(outcomes(roll.legal_picks())) == legal
    assert outcomes(roll.best_picks()) == sorted(best, reverse=True)
    assert all(roll.pick(pick.total_dice, pick.effect_die) == pick for pick in roll.best_picks())


def test_on_equal_faces_the_smaller_die_goes_into_the_total():
    assert PoolRoll([12, 8, 6, 10], [2, 5, 5, 9]).best_picks()[0].total_dice == (2, 3)


@pytest.mark.parametrize(
    ("total", "effect", "code"),
    [
        ([0, 2], 1, "pick_of_a_one"),
        ([0, 5], 1, "pick_no_such_die"),
        ([0, -1], 1, "pick_no_such_die"),
        ([0, 1], 0, "pick_same_die_twice"),
        ([0], 1, "pick_total_count"),
        ([0, 1], None, "pick_needs_effect"),
    ],
)
def test_illegal_picks(total, effect, code):
    with pytest.raises(Illegal, match=code):
        EXAMPLE.pick(total, effect)


@pytest.mark.parametrize(
    ("target", "outcome"), [(9, (10, 10)), (10, (13, 8)), (13, (13, 8)), (None, (13, 8))]
)
def test_the_strongest_winning_pick(target, outcome):
    assert outcomes([EXAMPLE.strongest_winning_pick(target)]) == [outcome]


def test_all_ones_beat_nothing():
    assert not PoolRoll([6, 6], [1, 1]).best_picks()[0].beats(-1)


@pytest.mark.parametrize(
    ("held", "row"),
    [
        (None, [4, 6, 8, 10, "out"]),
        (Die.D4, [6, 6, 8, 10, "out"]),
        (Die.D6, [8, 8, 8, 10, "out"]),
        (Die.D8, [10, 10, 10, 10, "out"]),
        (Die.D10, ["out"] * 5),
    ],
)
def test_the_wound_table(held, row):
    wounds = [wound_after(held, effect) for effect in Die]
    assert ["out" if is_out(wound) else wound for wound in wounds] == row
