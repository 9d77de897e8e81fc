"""A sheet, pasted as it stands on a forum. A line is read whole, or handed back whole as unread."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Literal

from dicekeeper.rules.dice import MAX_BONUS, Die
from dicekeeper.rules.minions import die_for
from dicekeeper.rules.notation.entries import (
    Entry,
    Section,
    entries_with_bonuses,
    entries_with_dice,
    is_name,
    section_of,
    split_heading,
)
from dicekeeper.rules.notation.letters import Line, fold
from dicekeeper.rules.notation.markup import PastedLine, pasted_lines
from dicekeeper.rules.notation.meanings import (
    FollowerKind,
    PastedFollower,
    PastedSheet,
    PastedSkill,
    PastedTrait,
    TraitKind,
    UnreadLine,
)
from dicekeeper.rules.notation.words import MAX_LINE
from dicekeeper.rules.refusal import TooMuch

MAX_SHEET = 20_000
_NAME_WORDS = 6

_ATTRIBUTES: dict[str, TraitKind] = {
    **dict.fromkeys(("бой", "combat"), "combat"),
    **dict.fromkeys(("этикет", "etiquette"), "etiquette"),
    **dict.fromkeys(("интрига", "интриги", "intrigue"), "intrigue"),
}
_KINDS: dict[Section | None, TraitKind] = {"skill": "skill", "mount": "mount", "gear": "gear"}
_SECRET = re.compile(r"\b(?:тайн(?:а|ы|у|е|ой|ое)|секрет(?:ы|а|но|ное)?|скрыт(?:о|ое|ые)|secrets?|hidden)\b")
_VALUE = re.compile(r"(?<![^\W\d])[dkдк] ?\d|\+ ?\d")
_NO_TRAIT = re.compile(r"\b(?:маги[яиюе]й? хаоса|chaos magic)\b|^(?:ран[аы]|ранени[ея]|wounds?)\b")


def parse_sheet(text: str, game: Literal["knights", "minions"]) -> PastedSheet:
    """
    >>> parse_sheet("[b]Интрига[/b] — д8 (советник Мерлин)", "knights").traits
    (PastedTrait(kind='intrigue', name='Интрига', die=8, provider='советник Мерлин'),)
    """
    if len(text) > MAX_SHEET:
        raise TooMuch("notation_sheet_too_long", limit=MAX_SHEET)
    reader = _KnightsReader() if game == "knights" else _MinionsReader()
    for line in pasted_lines(text):
        reader.take(line)
    return reader.sheet()


class _Reader(ABC):
    """What the sheets of both games share: the name, the headings, and what must stay private."""

    def __init__(self) -> None:
        self.name = ""
        self.title: PastedLine | None = None
        self.section: Section | None = None
        self.unread: list[PastedLine] = []
        self.begun = False

    @abstractmethod
    def read(self, line: PastedLine, section: Section | None, heading: str, rest: str) -> bool:
        """Take the whole line in, or change nothing on the sheet and answer False."""

    @abstractmethod
    def sheet(self) -> PastedSheet: ...

    def take(self, line: PastedLine) -> None:
        if not self._understood(line):
            self.unread.append(line)

    def unread_lines(self) -> tuple[UnreadLine, ...]:
        return tuple(
            UnreadLine(line.number, line.pasted) for line in sorted(self.unread, key=lambda x: x.number)
        )

    def _understood(self, line: PastedLine) -> bool:
        folded = fold(line.text)
        section, heading, rest = split_heading(line.text)
        if _SECRET.search(folded):
            # What follows a mention of secrets may be the secrets, unless the line held one itself.
            if section == "private" or line.titled or not _VALUE.search(folded):
                self.section = "private"
            return False
        if line.withheld or len(line.text) > MAX_LINE:
            return False
        if self.section == "private" and (not section or (rest and line.listed)):
            return False
        if section == "other" or _NO_TRAIT.search(folded):
            if section and not rest and (line.titled or not line.listed):
                self.section = "other"
            return False
        if self._read_name(line, section, rest):
            return True
        self.begun = True
        return self.read(line, section, heading, rest)

    def _read_name(self, line: PastedLine, section: Section | None, rest: str) -> bool:
        if self.section in ("minion", "army"):
            return False
        if section == "name" and not rest:
            self.begun = bool(self.name) and not self.title
            return True
        labelled = section == "name"
        if not _is_a_persons_name(rest) or not (labelled or (section is None and not self.begun)):
            return False
        if self.name and not self.title:
            return fold(rest) == fold(self.name)
        if self.title and fold(rest) != fold(self.name):
            self.unread.append(self.title)
        # The first line passes for the name, until a line says what the name is.
        self.name, self.title, self.begun = rest, None if labelled else line, True
        return True


class _KnightsReader(_Reader):
    def __init__(self) -> None:
        super().__init__()
        self.traits: dict[str, PastedTrait] = {}

    def sheet(self) -> PastedSheet:
        return PastedSheet(self.name, traits=tuple(self.traits.values()), unread=self.unread_lines())

    def read(self, line: PastedLine, section: Section | None, heading: str, rest: str) -> bool:
        if section in ("name", "minion", "army") or (
            not section and line.titled and not entries_with_dice(rest)
        ):
            self.section = self.section if rest and section else "other"
            return False
        if section and (not rest or section in ("attributes", "skill")):
            self.section = section
        if not rest:
            return True
        entries = entries_with_dice(rest)
        if section and (not entries or not entries[0].name or not rest[0].isalpha() or rest[1:2].isdigit()):
            entries = entries_with_dice(line.text)  # «Скакун: d6»: the heading is the name too
        found = dict(self.traits)
        for entry in entries or []:
            trait = _trait(entry, section or self.section)
            if trait is None:
                return False
            is_attribute = trait.kind in _ATTRIBUTES.values()
            earlier = found.setdefault(trait.kind if is_attribute else fold(trait.name), trait)
            if (earlier.kind, earlier.die, earlier.provider) != (trait.kind, trait.die, trait.provider):
                return False
        self.traits = found
        return bool(entries)


def _trait(entry: Entry, section: Section | None) -> PastedTrait | None:
    own_section, heading, name = split_heading(entry.name)
    if own_section == "other" and not name:
        own_section = None  # «История d6» is a skill
    name = name or heading
    if entry.value not in tuple(Die) or not is_name(name) or (own_section and own_section not in _KINDS):
        return None
    if _NO_TRAIT.search(fold(name)):
        return None
    kind = _ATTRIBUTES.get(fold(name)) or _KINDS.get(own_section)
    if kind is None and section in (None, "attributes"):
        kind = _KINDS.get(section_of(name.split()[0]), "skill")
    kind = kind or _KINDS.get(section)
    if kind is None or ("," in name and kind != "gear") or len(name.split()) > _NAME_WORDS:
        return None
    return PastedTrait(kind, name, entry.value, entry.remark)


@dataclass
class _Owner:
    kind: FollowerKind | None = None
    name: str = ""
    skills: dict[str, PastedSkill] = field(default_factory=dict)

    def learn(self, entries: list[Entry] | None) -> bool:
        skills = dict(self.skills)
        for entry in entries or []:
            name = f"{entry.name} ({entry.remark})" if entry.remark else entry.name
            if not is_name(name) or "," in entry.name or abs(entry.value) > MAX_BONUS:
                return False
            if skills.setdefault(fold(name), PastedSkill(name, entry.value)).bonus != entry.value:
                return False
        self.skills = skills
        return bool(entries)


class _MinionsReader(_Reader):
    def __init__(self) -> None:
        super().__init__()
        self.character = _Owner()
        self.followers: dict[str, _Owner] = {}
        self.owner: _Owner | None = self.character
        self.army_heading = ""

    def sheet(self) -> PastedSheet:
        followers = tuple(
            PastedFollower(one.kind or "minion", one.name, tuple(one.skills.values()))
            for one in self.followers.values()
        )
        return PastedSheet(
            self.name, (), tuple(self.character.skills.values()), followers, self.unread_lines()
        )

    def read(self, line: PastedLine, section: Section | None, heading: str, rest: str) -> bool:
        first, _, others = line.text.partition(" ")
        if not section and section_of(first) in ("minion", "army") and not others[:1].islower():
            section, heading, rest = section_of(first), first, others  # «Миньон Шнырь: взлом +1»
        if section in ("minion", "army"):
            self.section, self.owner, self.army_heading = section, None, heading
        elif section in ("skill", "attributes"):
            if not self._heads_a_followers_skills(line):
                self.section, self.owner = "skill", self.character
            return not rest or (self.owner or self.character).learn(entries_with_bonuses(rest))
        elif section in ("mount", "gear"):
            self.section = self.section if rest else "other"
            return False
        if not rest:
            return True
        if self.section in ("minion", "army"):
            return self._read_follower(rest, "army" if self.section == "army" else "minion", line)
        entries = entries_with_bonuses(line.text)
        if line.titled and not entries:
            self.section = "other"
        return self.section != "other" and self.character.learn(entries)

    def _heads_a_followers_skills(self, line: PastedLine) -> bool:
        if self.section == "army" and self.owner is None and not line.after_blank:
            self.owner = self._follower("army", self.army_heading)
        if self.section not in ("minion", "army") or self.owner is None or self.owner.skills:
            return False
        return line.listed or not line.after_blank or bool(self.character.skills)

    def _read_follower(self, text: str, kind: FollowerKind, line: PastedLine) -> bool:
        name, skills = _split_follower(text, kind)
        if name and _is_a_persons_name(name):
            entries = entries_with_bonuses(skills)
            if not skills or _Owner().learn(entries):
                self.owner = self._follower(kind, name)
                return not skills or self.owner.learn(entries)
        elif not name and _Owner().learn(entries := entries_with_bonuses(text)):
            if self.owner is None and kind == "army" and self.army_heading:
                self.owner = self._follower(kind, self.army_heading)
            return self.owner is not None and self.owner.learn(entries)
        elif all(_is_a_persons_name(one) for one in name.split(", ")) and not skills:
            for one in name.split(", "):
                self._follower(kind, one)
            self.owner, self.army_heading = None, ""
            return True
        if name and (self.owner is None or self.owner.skills or line.after_blank):
            # This may have named somebody new, whose skills must not go to the one before.
            self.owner, self.army_heading = None, ""
        return False

    def _follower(self, kind: FollowerKind, name: str) -> _Owner:
        return self.followers.setdefault(f"{kind} {fold(name)}", _Owner(kind, name.strip('«»"“”')))


def _split_follower(text: str, kind: FollowerKind) -> tuple[str, str]:
    """«Шнырь (d6): взлом +2» as a name and skills. A line of skills alone has no name."""
    text = re.sub(rf" ?\(1?[dkдк]{die_for(kind):d}\)", "", text, flags=re.IGNORECASE)
    line = Line.of(text)
    cut = re.search(r"(?::| -| ?\()[ ;]*(?=[^\W\d_])", line.plain)
    first_number = re.search(r"[-+] ?\d", line.plain)
    if not first_number:
        return text.rstrip(":"), ""
    if not cut or cut.start() > first_number.start() or ")" in line.plain[cut.end() : first_number.start()]:
        return "", text
    skills = line.quote(cut.end())
    if "(" in cut[0]:
        skills = skills.rstrip(".;").removesuffix(")")
    section, _, rest = split_heading(skills)
    return line.quote(0, cut.start()), rest if section == "skill" else skills


def _is_a_persons_name(text: str) -> bool:
    has_values = re.search(r"[-+,]\s|[-+] ?\d|\d\d|(?<![^\W\d_])[dkдк] ?\d|[.!]$", Line.of(text).plain)
    is_attribute = fold(text).partition(" ")[0] in _ATTRIBUTES
    return is_name(text) and len(text.split()) <= _NAME_WORDS and not has_values and not is_attribute
