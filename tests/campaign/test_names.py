import pytest

from dicekeeper.campaign.names import match, match_all
from dicekeeper.rules.refusal import Ambiguous, Missing

DECLINED = {
    "сэр Ланселот": ["Ланселота", "ЛАНСЕЛОТОМ", "сэру Ланселоту", "сера ланселота"],
    "Шнырь": ["Шныря", "шнырём"],
    "Анна": ["Анной", "Анну", "Анны"],
    "Мария": ["Марии", "Марией"],
    "Илья": ["Ильи", "Ильёй"],
    "Чёрный рыцарь": ["Чёрного рыцаря", "черному рыцарю", "черного"],
    "Павел": ["Павла", "Павлом"],
    "Лев": ["Льва"],
    "Кей": ["Кея"],
    "Боец": ["бойца"],
    "Пётр": ["Петра"],
    "Уголёк": ["Уголька"],
    "Григорий": ["Григория"],
    "Белая дама": ["белой дамы", "белую даму"],
    "Гоблины": ["гоблинов"],
    "Бой верхом": ["верхом", "боем верхом"],
    "Бой": ["бой", "боя"],
    "Копьё": ["копье", "копьём"],
    "Жан-Поль": ["жан поля"],
    "Sir Gawain": ["gawain", "Gawain."],
    "Стражник 2": ["стражника 2"],
    "Стражник 1": ["стражник 1"],
    "🐉": ["🐉"],
}
TRAITS = ["Бой", "Верховая езда", "Скакун", "Меч и щит"]


def named(*names):
    return {name: name for name in names}


@pytest.mark.parametrize(("name", "forms"), DECLINED.items())
def test_any_case_finds_the_name(name, forms):
    assert {match(typed, named(*DECLINED)) for typed in forms} == {name}


def test_exact_wins_over_declined_and_whole_over_part():
    assert match("Александра", named("Александр", "Александра")) == "Александра"
    assert match("Ланселота", named("Оруженосец Ланселота", "Ланселот")) == "Ланселот"


@pytest.mark.parametrize("typed", ["Ланс", "Марка", "Аннушка", "сэра Кея", "", "?"])
def test_a_likeness_is_not_enough(typed):
    with pytest.raises(Missing) as raised:
        match(typed, named("сэр Ланселот", "Мария", "Анна"))
    assert (raised.value.code, raised.value.values) == ("unknown_name", {"name": typed})


def test_two_that_fit_are_asked_about():
    with pytest.raises(Ambiguous) as raised:
        match("рыцаря", named("Чёрный рыцарь", "Анна", "Белый рыцарь"))
    assert raised.value.values == {"name": "рыцаря", "options": ["Чёрный рыцарь", "Белый рыцарь"]}


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("бой верховая езда скакун", TRAITS[:3]),
        ("скакун и бой", ["Скакун", "Бой"]),
        ("меч и щит", ["Меч и щит"]),
        ("бой меч и щит", ["Бой", "Меч и щит"]),
    ],
)
def test_a_run_of_words(typed, found):
    assert match_all(typed, named(*TRAITS)) == found


def test_the_whole_text_as_one_name_comes_first():
    assert match_all("бой верхом", named("Бой", "Бой верхом")) == ["Бой верхом"]


def test_a_run_with_a_word_left_over_or_two_readings_is_refused():
    with pytest.raises(Missing):
        match_all("бой топор", named(*TRAITS))
    with pytest.raises(Ambiguous) as raised:
        match_all("бой верхом скакун", named("Бой", "Бой верхом", "Скакун"))
    assert sorted(raised.value.values["options"]) == ["Бой + Бой верхом + Скакун", "Бой верхом + Скакун"]
