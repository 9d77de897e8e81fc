"""One line of a sheet: its heading, and its names with their dice or bonuses."""

import re
from dataclasses import dataclass
from typing import Literal

from dicekeeper.rules.notation.letters import Line, fold
from dicekeeper.rules.notation.words import DIE_LETTER

MAX_NAME = 80

Section = Literal["name", "attributes", "skill", "mount", "gear", "minion", "army", "private", "other"]

_HEADINGS: dict[Section, str] = {
    "name": "имя|имя персонажа|имя рыцаря|персонаж|рыцарь|анкета|анкета персонажа|name|character|knight"
    "|character name|character sheet|sheet",
    "attributes": "атрибуты?|аттрибуты?|характеристики|attributes?|stats",
    "skill": "навыки?|умения|умение|способности|навыки персонажа|навыки и умения|skills?|abilities",
    "mount": "скакуны?|конь|кони|лошадь|лошади|боевой конь|mounts?|horses?|steeds?",
    "gear": "снаряжение|экипировка|оружие|доспехи?|броня|инвентарь|gear|equipment|weapons?|armou?r|inventory",
    "minion": "миньоны?|прислужники?|minions?",
    "army": "армия|армии|войско|войска|army|armies",
    "private": "тайн[аы]|секреты?|secrets?",
    "other": "биография|внешность|характер|история|описание|ран[аы]|ранени[ея]|магия хаоса"
    "|biography|appearance|background|description|wounds?|chaos magic",
}
_HEADING_END = re.compile(r" ?[:|] ?| - | ?$")
_DIE = re.compile(rf"(?:(?<!\w)1 ?)?{DIE_LETTER} ?(?P<value>\d{{1,4}})(?!\w|[.,]\d)")
# In «Взлом - 2» the dash may be a minus or may not, so that is no bonus.
_BONUS = re.compile(r"(?P<value>(?:\+ ?|(?<!\w)-)\d{1,4})(?!\w|[.,]\d|%)")
_BRACKETS = re.compile(r"\(([^()]*)\)")
_AROUND = " ,;:.|/=-•·…"


@dataclass(frozen=True)
class Entry:
    name: str
    value: int
    remark: str = ""


def section_of(words: str) -> Section | None:
    folded = fold(words).strip(" .:")
    return next((section for section, names in _HEADINGS.items() if re.fullmatch(names, folded)), None)


def split_heading(text: str) -> tuple[Section | None, str, str]:
    """«Скакун: Буцефал d6» as its section, its heading and the rest. With no heading, all is the rest."""
    line = Line.of(text)
    end = _HEADING_END.search(line.plain)
    if end and (section := section_of(_BRACKETS.sub("", heading := line.quote(0, end.start())))):
        remark = _BRACKETS.search(heading)
        if not remark or not any(map(str.isdigit, remark[1])):
            return section, heading, line.quote(end.end()).lstrip(" ;")
    return None, "", text


def entries_with_dice(text: str) -> list[Entry] | None:
    """Every «Интрига — d8 (советник)» in the text, or None unless they make up the whole of it."""
    return _entries(Line.of(text), _DIE)


def entries_with_bonuses(text: str) -> list[Entry] | None:
    return _entries(Line.of(text), _BONUS)


def is_name(text: str) -> bool:
    return len(text) <= MAX_NAME and any(map(str.isalpha, text)) and not re.search(r"[:;|?\[\]<>]", text)


def _entries(line: Line, pattern: re.Pattern[str]) -> list[Entry] | None:
    plain = line.plain
    values = list(pattern.finditer(plain))
    if not values:
        return None
    spans = [_with_brackets(plain, *found.span()) for found in values]
    gaps = list(
        zip([0, *(end for _, end in spans)], [*(start for start, _ in spans), len(plain)], strict=True)
    )
    if _trimmed(line, *gaps[0]):
        cuts = [0, *(_remark_end(plain, *gap) for gap in gaps[1:-1]), len(plain)]
        names = [_trimmed(line, cut, end) for cut, (_, end) in zip(cuts[:-1], gaps[:-1], strict=True)]
        remarks = [_trimmed(line, start, cut) for cut, (start, _) in zip(cuts[1:], gaps[1:], strict=True)]
        if remarks[-1] and not re.match(r" ?[-(|]", plain[gaps[-1][0] :]):
            return None
    else:
        names, remarks = [_trimmed(line, *gap) for gap in gaps[1:]], [""] * len(values)
    if any(re.search(r"(?<![\w-])\d|\+", Line.of(text).plain) for text in names + remarks):
        return None
    return [
        _entry(name, int(found["value"].replace(" ", "")), remark)
        for name, found, remark in zip(names, values, remarks, strict=True)
    ]


def _entry(name: str, value: int, remark: str) -> Entry:
    if inner := _BRACKETS.fullmatch(remark):
        remark = inner[1].strip()
    if not remark and (inner := _BRACKETS.search(name)) and inner.end() == len(name):
        name, remark = name[: inner.start()].strip(), inner[1].strip()
    return Entry(name, value, remark)


def _with_brackets(plain: str, start: int, end: int) -> tuple[int, int]:
    bracketed = plain[start - 1 : start] + plain[end : end + 1] in ("()", "[]")
    return (start - 1, end + 1) if bracketed else (start, end)


def _remark_end(plain: str, start: int, end: int) -> int:
    """Where, between two values, the remark on the first gives way to the name of the second."""
    remark = re.compile(r" ?\([^()]*\)| ?-[^,;|]*(?=[,;|])").match(plain, start, end)
    return remark.end() if remark else start


def _trimmed(line: Line, start: int, end: int) -> str:
    plain = line.plain[start:end]
    left, right = len(plain) - len(plain.lstrip(_AROUND)), len(plain.rstrip(_AROUND))
    return line.quote(start + left, start + right) if left < right else ""
