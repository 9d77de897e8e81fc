import unicodedata

import pytest

from dicekeeper.rules.notation import MAX_SHEET, PastedSkill, PastedTrait, UnreadLine, parse_sheet
from dicekeeper.rules.refusal import TooMuch

KNIGHT = """[center][b]Сэр Генрих[/b][/center]

[b]Атрибуты[/b]
Бой: d10, Этикет - д6
Интрига — д8 (советник Мерлин)

## Навыки
1. **Бой верхом** – d8
2) Копьё к6

Скакун: Буцефал d6
[spoiler="Снаряжение"][list]
[*]Меч, щит и латы (d8)
[/list][/spoiler]

Тайны:
• Вывих плеча d6
"""
VILLAIN = """Имя: Моргана
Навыки:
- Взлом +2, Скрытность: +1
- Этикет −1
Магия хаоса: да

Миньоны
* Шнырь (д6): взлом +1; слух +2
* Грызь
    Укус — +3

Армия: Орда гоблинов
Натиск +2
"""
SAVED = [
    str,
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", " \r"),
    lambda text: text.replace(" ", "\u00a0"),
    lambda text: unicodedata.normalize("NFD", text),
]


def skills(owner):
    return {skill.name: skill.bonus for skill in owner.skills}


def followers(text):
    return {one.name: skills(one) for one in parse_sheet(text, "minions").followers}


@pytest.mark.parametrize("saved", SAVED)
def test_a_knights_sheet(saved):
    sheet = parse_sheet(saved(KNIGHT), "knights")
    assert sheet.name == "Сэр Генрих"
    assert sheet.traits == (
        PastedTrait("combat", "Бой", 10),
        PastedTrait("etiquette", "Этикет", 6),
        PastedTrait("intrigue", "Интрига", 8, "советник Мерлин"),
        PastedTrait("skill", "Бой верхом", 8),
        PastedTrait("skill", "Копьё", 6),
        PastedTrait("mount", "Буцефал", 6),
        PastedTrait("gear", "Меч, щит и латы", 8),
    )
    assert [line.number for line in sheet.unread] == [16, 17]


@pytest.mark.parametrize("saved", SAVED)
def test_a_minions_sheet(saved):
    sheet = parse_sheet(saved(VILLAIN), "minions")
    assert (sheet.name, skills(sheet)) == ("Моргана", {"Взлом": 2, "Скрытность": 1, "Этикет": -1})
    assert [(one.kind, one.name, skills(one)) for one in sheet.followers] == [
        ("minion", "Шнырь", {"взлом": 1, "слух": 2}),
        ("minion", "Грызь", {"Укус": 3}),
        ("army", "Орда гоблинов", {"Натиск": 2}),
    ]
    assert [line.number for line in sheet.unread] == [5]


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("COMBAT: D10", [("combat", "COMBAT", 10)]),
        ("| Бой | d10 |", [("combat", "Бой", 10)]),
        ("Бой\t1к10", [("combat", "Бой", 10)]),
        ("d10 — Бой", [("combat", "Бой", 10)]),
        ("<b>Бой</b>:&nbsp;d10<br>", [("combat", "Бой", 10)]),
        ("Бой d10 Этикет d6", [("combat", "Бой", 10), ("etiquette", "Этикет", 6)]),
        ("Интрига (Мерлин): d8", [("intrigue", "Интрига", 8, "Мерлин")]),
        ("Интрига d8 — Мерлин", [("intrigue", "Интрига", 8, "Мерлин")]),
        ("Скакун: d6", [("mount", "Скакун", 6)]),
        ("Скакун d6", [("mount", "Скакун", 6)]),
        ("Конь Буцефал d6", [("mount", "Конь Буцефал", 6)]),
        ("Gear: lance d8; shield d6", [("gear", "lance", 8), ("gear", "shield", 6)]),
        ("Скакун: d6\nФехтование d8", [("mount", "Скакун", 6), ("skill", "Фехтование", 8)]),
        ("Skills: [list][*]Riding d8[*]Lance d6[/list]", [("skill", "Riding", 8), ("skill", "Lance", 6)]),
        ("История d6", [("skill", "История", 6)]),
        ("Тайные ходы d6", [("skill", "Тайные ходы", 6)]),
        ("Бой d10\nбой: д10", [("combat", "Бой", 10)]),
    ],
)
def test_ways_to_write_a_trait(text, traits):
    sheet = parse_sheet(text, "knights")
    assert (sheet.traits, sheet.unread) == (tuple(PastedTrait(*trait) for trait in traits), ())


@pytest.mark.parametrize(
    "line",
    [
        "Combat d8",
        "Этикет d7",
        "Этикет 2d6",
        "Этикет d6+1",
        "Этикет d6, Интрига 8",
        "Возраст: 12",
        "Рана: d8",
        "Этикет d6, рана d8",
        "Этикет: d6 → d8",
        "[s]Этикет d6[/s]",
        "Вчера я бросил d6 и проиграл",
        "Взлом +2",
    ],
)
def test_a_line_not_understood_is_handed_back(line):
    sheet = parse_sheet(f"Бой d10\n\n{line}", "knights")
    assert (sheet.traits, sheet.unread) == ((PastedTrait("combat", "Бой", 10),), (UnreadLine(3, line),))


@pytest.mark.parametrize(
    "secret",
    [
        "Тайна: вывих d6",
        "Вывих d6 (тайна)",
        "Тайны\nВывих d6\n\nДолг d8",
        "Secrets: limp d6\nDebt d8",
        "Мои тайны (для хранителя):\n- Скакун: краденый d6",
        "[hide]\nВывих d6\n[/hide]",
        "[spoiler=Тайны]\nВывих d6[/spoiler]",
        "||Вывих d6||",
        "Слабости:\nВывих d6",
        "Тайна 1\nВывих d6",
    ],
)
def test_a_secret_never_becomes_a_trait(secret):
    sheet = parse_sheet(f"Навыки\nКопьё d6\n{secret}\nСнаряжение\nМеч d8", "knights")
    assert [trait.name for trait in sheet.traits] == ["Копьё", "Меч"]
    assert all(line in [one.text for one in sheet.unread] for line in secret.split("\n") if "d6" in line)


@pytest.mark.parametrize(
    "line", ["Магия хаоса +1", "Chaos magic: +2", "Взлом +3", "Слух - 2", "Возраст: 25", "Слух +5000"]
)
def test_what_is_no_skill(line):
    sheet = parse_sheet(f"Взлом +2\n{line}", "minions")
    assert (sheet.skills, sheet.unread) == ((PastedSkill("Взлом", 2),), (UnreadLine(2, line),))


@pytest.mark.parametrize(
    "text",
    [
        "Миньон: Шнырь\nВзлом +1",
        "Миньон Шнырь: Взлом +1",
        "Миньоны:\nШнырь (Взлом +1)",
        "Minions\nШнырь — Взлом +1",
        "Миньоны\nШнырь:\nНавыки:\n- Взлом +1",
        "Миньон\nИмя: Шнырь\nНавыки: Взлом +1",
    ],
)
def test_ways_to_write_a_minion(text):
    assert followers(text) == {"Шнырь": {"Взлом": 1}}


def test_skills_go_to_their_own_owner():
    assert followers("Армия: натиск +1") == {"Армия": {"натиск": 1}}
    assert followers("Миньоны: Шнырь, Грызь") == {"Шнырь": {}, "Грызь": {}}
    assert followers("Миньоны\nШнырь\nВзлом +1\nГрызь, тролль 30 лет.\nУкус +2") == {"Шнырь": {"Взлом": 1}}
    assert skills(parse_sheet("Миньон: Шнырь\nВзлом +1\nНавыки\nЯды +2", "minions")) == {"Яды": 2}


def test_a_stated_name_wins_over_the_first_line():
    sheet = parse_sheet("Турнир в Камелоте\nИмя: Кей\nБой d8", "knights")
    assert (sheet.name, sheet.unread) == ("Кей", (UnreadLine(1, "Турнир в Камелоте"),))


def test_the_limit():
    assert len(parse_sheet("я" * MAX_SHEET, "knights").unread) == 1
    with pytest.raises(TooMuch):
        parse_sheet("я" * (MAX_SHEET + 1), "knights")
