import pytest

from dicekeeper.rules.minions import CheckRoll, can_be_won, die_for, squad_die
from dicekeeper.rules.refusal import Illegal


def test_who_rolls_which_die():
    assert [die_for(acting) for acting in ("self", "minion", "army")] == [10, 6, 10]
    assert [squad_die(people) for people in (1, 10, 11, 12)] == [6, 6, 10, 10]


def test_a_squad_of_nobody():
    with pytest.raises(Illegal, match="empty_squad"):
        squad_die(0)


@pytest.mark.parametrize(
    ("face", "bonus", "success"), [(3, 2, False), (4, 2, True), (1, 5, True), (6, -1, False)]
)
def test_a_check_must_be_higher_than_five(face, bonus, success):
    assert CheckRoll(10, face, bonus).beats(5) is success


def test_an_event_that_cannot_be_won():
    assert [can_be_won(6, 0, 5), can_be_won(6, 0, 6), can_be_won(6, 1, 6)] == [True, False, True]
