from fractions import Fraction

import pytest

from dicekeeper.odds import Luck, check_odds, hold_odds, pool_odds
from dicekeeper.text import odds as words
from dicekeeper.text.language import Language

EN, RU = Language("en"), Language("ru")


@pytest.mark.parametrize(
    ("chance", "english", "russian"),
    [
        (0, "0%", "0 %"),
        (Fraction(1, 12**30), "<0.1%", "<0,1 %"),
        (0.0005, "<0.1%", "<0,1 %"),
        (0.001, "0.1%", "0,1 %"),
        (Fraction(1, 2), "50%", "50 %"),
        (Fraction(2627, 3840), "68.4%", "68,4 %"),
        (0.9994, "99.9%", "99,9 %"),
        (1 - 2**-53, ">99.9%", ">99,9 %"),
        (1 - Fraction(1, 12**30), ">99.9%", ">99,9 %"),
        (1, "100%", "100 %"),
    ],
)
def test_only_the_certain_is_shown_as_certain(chance, english, russian):
    assert words.percent(EN, chance) == english
    assert words.percent(RU, chance) == russian.replace(" ", "\N{NO-BREAK SPACE}")


def test_a_contests_chart():
    chart = words.contest_chart(EN, check_odds(10, 2), check_odds(10), "draw")
    rows = [(label, words.percent(EN, chance)) for label, (chance,) in chart.rows]
    assert (chart.title, rows) == ("d10+2 against d10", [("Win", "64%"), ("Draw", "8%"), ("Loss", "28%")])


def test_a_pool_chart_has_columns_only_for_effects_within_reach():
    assert words.pool_chart(EN, pool_odds([8, 6, 6])).columns == ["d6+", "d8+"]
    assert words.pool_chart(EN, pool_odds([12, 12])).columns == []


def test_a_tie_is_named_where_it_counts():
    outcomes = hold_odds(7, [10])
    assert words.hold_summary(EN, outcomes.win) == "holds 60%"
    assert words.hold_summary(EN, outcomes.win, outcomes.tie) == "holds 60%, ties 10%"


@pytest.mark.parametrize(
    ("band", "share", "ending"),
    [
        ("too_few", 0.001, "about luck."),
        ("ordinary", 0.617, "at 62% of tables."),
        ("ordinary", 0.999, "at 99% of tables."),
        ("a_little_low", 0.0124, "one table in 81."),
        ("unusually_high", 6.3e-5, "one table in 16,000."),
        ("unusually_low", 0.0, "one table in a million."),
    ],
)
def test_luck_in_words(band, share, ending):
    assert words.luck_summary(EN, Luck(100, 0, share, band)).endswith(ending)
