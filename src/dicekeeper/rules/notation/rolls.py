"""Lines with dice in them: pools, checks and faces.

Every number ends up as a die, a face, a bonus or a difficulty, or stays in the note. If it could be
two of those, the line is refused.
"""

import re
from itertools import pairwise

from dicekeeper.rules.dice import MAX_POOL, MAX_SIDES, Die
from dicekeeper.rules.knights import as_pool
from dicekeeper.rules.notation.letters import Line, fold, tidy
from dicekeeper.rules.notation.meanings import Check, Pool, TypedDie
from dicekeeper.rules.notation.terms import Term, find_terms, read_bonus
from dicekeeper.rules.notation.words import (
    ACTING,
    AGAINST,
    TAKEN,
    Opened,
    checked_line,
    excerpt,
    loose_text,
    number,
    open_line,
)
from dicekeeper.rules.refusal import Ambiguous, Illegal, Malformed, TooMuch

MIN_SIDES = 2
_USUAL_SIZES = (*Die, 20, 100)
_JOINERS = ",;:.+-=/|&•·*"

_SEPARATOR = re.compile(r"[,;+|]")
_SIGNED_NUMBER = re.compile(r"\+ ?-?\d+|(?<![\w.])-\d+")
_NUMBER_FIRST = re.compile(r"(?:[^\w«\"“]|[xх](?= ?\d))*(\d+)")
_NUMBER_LAST = re.compile(r"(?<!\d)(\d+)[ +*xх-]*$")
_SIZE_LAST = re.compile(r"(?<!\w)(4|6|8|10|12) ?(?:$|[,;+)]|\.$)")
# A slip of the finger at the start of a note: «д», «д-8», «ф6», «и 6», «дб».
_BROKEN_DIE = re.compile(r"[dдk] ?(?:$|[,;+%]|-\d)|[a-zа-я]{1,2}(?:\d+\b| \d+(?:$|[,;+]))|дб\b")
_NO_LABEL = ("и", "and")


def parse_roll(text: str) -> Pool | Check:
    """One die is a check, and several are a pool."""
    opened = open_line(text)
    terms = _some_terms(opened)
    if sum(term.count for term in terms) > 1:
        return _pool(opened, terms)
    if any(map(str.isalpha, opened.line.plain[: terms[0].start])):
        _refuse_a_bare_size(opened.line, 0, terms[0].start)
        _refuse_a_bare_size(opened.line, terms[0].end, len(opened.line.plain))
    return _check(opened, terms[0])


def parse_pool(text: str) -> Pool:
    """
    >>> parse_pool("д10 + 2к8 сл 11").sizes
    (10, 8, 8)
    """
    opened = open_line(text)
    return _pool(opened, _some_terms(opened))


def parse_check(text: str, default_size: int | None = None) -> Check:
    """With a default size, a bonus or a note is enough, and so is nothing at all.

    >>> parse_check("д6+1+1 Взлом")
    Check(size=6, bonus=2, face=None, difficulty=None, note='Взлом')
    """
    opened = open_line(text)
    if default_size is None:
        terms = _some_terms(opened)
    else:
        terms = find_terms(opened.line) or [_implied_term(opened.line, int(default_size))]
    if (count := sum(term.count for term in terms)) > 1:
        raise Illegal("notation_several_dice", count=count)
    return _check(opened, terms[0])


def parse_faces(text: str) -> tuple[int, ...]:
    """
    >>> parse_faces("7, 6 1")
    (7, 6, 1)
    """
    plain = checked_line(text).plain.strip(" ()[]")
    if not re.fullmatch(r"\d+(?:[ ,;/]\d+)*[,;.]?", re.sub(r" ?([,;/]) ?", r"\1", plain)):
        raise Malformed("notation_bad_faces", text=excerpt(text))
    return tuple(map(number, re.findall(r"\d+", plain)))


def _some_terms(opened: Opened) -> list[Term]:
    if terms := find_terms(opened.line):
        return terms
    if not fold(opened.line.typed):
        raise Malformed("notation_empty")
    raise Malformed("notation_no_dice", text=excerpt(opened.line.typed))


def _implied_term(line: Line, size: int) -> Term:
    """The die that was not typed stands before the first bonus, or else at the very start."""
    signed = re.match(r" ?- ?\d", line.plain) or _SIGNED_NUMBER.search(line.plain)
    start = signed.start() if signed else 0
    bonus, end = read_bonus(line, start, len(line.plain))
    return Term(start, end, size, bonus=bonus)


def _check(opened: Opened, term: Term) -> Check:
    line = opened.line
    if (typed := line.plain[term.start : term.end]).isdigit() and term.size not in _USUAL_SIZES:
        raise Ambiguous("notation_stray_number", text=typed)
    if not MIN_SIDES <= term.size <= MAX_SIDES:
        raise Illegal("notation_no_such_die", size=term.size, least=MIN_SIDES, most=MAX_SIDES)
    before = line.plain[: term.start]
    _refuse_a_loose_bonus(line, 0, term.start)
    if any(map(str.isalpha, before)):
        _refuse_a_number(line, _NUMBER_LAST.search(before))
    else:
        _refuse_a_number(line, re.search(r"(\d+)", before))
    if before.strip() == "-" and before.endswith("-"):
        raise Malformed("notation_unclear", text=excerpt(line.quote(0, term.end)))
    _refuse_words_without_dice(line, 0, term.start, dice_before=False)
    label = loose_text(line, 0, term.start, after=_JOINERS)
    note = _closing_note(line, term.end)
    if label.endswith(("(", "[")) and note[:1] in ("", ")", "]"):
        label, note = label[:-1].strip(), note[1:].lstrip(" " + _JOINERS)
    face = term.faces[0] if term.faces else None
    return Check(term.size, term.bonus or 0, face, opened.difficulty, opened.note(label, note))


def _pool(opened: Opened, terms: list[Term]) -> Pool:
    line = opened.line
    if sum(term.count for term in terms) > MAX_POOL:
        raise TooMuch("pool_too_large", limit=MAX_POOL)
    if any(term.bonus is not None for term in terms) or _SIGNED_NUMBER.search(line.plain, terms[-1].end):
        raise Illegal("notation_bonus_in_pool")
    as_pool([term.size for term in terms])
    if len({bool(term.faces) for term in terms}) > 1:
        raise Malformed("notation_some_faces")
    labels, note_start = _labels(line, terms)
    if any(labels):
        _refuse_a_bare_size(line, terms[-1].end, len(line.plain))
    opening = ""
    if re.match(rf"(?:{AGAINST}|{ACTING}) ", fold(labels[0])):
        opening, labels[0] = labels[0], ""
    dice = tuple(
        TypedDie(term.size, label, face)
        for term, label in zip(terms, labels, strict=True)
        for face in term.faces or [None] * term.count
    )
    return Pool(dice, opened.difficulty, opened.note(opening, _closing_note(line, note_start)))


def _labels(line: Line, terms: list[Term]) -> tuple[list[str], int]:
    """Each term's label, which may stand before it or after it, and where the note starts."""
    plain, last = line.plain, terms[-1].end
    _refuse_words_without_dice(line, 0, terms[0].start, dice_before=False)
    before, after = [_label(line, 0, terms[0].start)], []
    labels_follow = not before[0] and any(map(str.isalpha, plain[last:]))
    for left, right in pairwise(terms):
        _refuse_words_without_dice(line, left.end, right.start, dice_before=True)
        if re.search(rf"(?<!\w){AGAINST}\W*$", plain[left.end : right.start]):
            raise Ambiguous("notation_two_pools")
        separator = _SEPARATOR.search(plain, left.end, right.start)
        cut = separator.start() if separator else right.start if labels_follow else left.end
        after.append(_label(line, left.end, cut))
        before.append(_label(line, cut, right.start))
    note_start = last
    if any(after) and not any(before):
        separator = _SEPARATOR.search(plain, last)
        note_start = separator.start() if separator else len(plain)
    after.append(_label(line, last, note_start))
    return [" ".join(filter(None, both)) for both in zip(before, after, strict=True)], note_start


def _label(line: Line, start: int, end: int) -> str:
    _refuse_a_number(line, re.compile(r"(\d+)").search(line.plain, start, end))
    label = tidy(loose_text(line, start, end, before=_JOINERS + "()[]", after=_JOINERS + "([]"))
    if label.count(")") > label.count("("):
        label = label.removesuffix(")")
    if fold(label) in ("d", "д", "k"):
        raise Malformed("notation_unclear", text=label)
    return "" if fold(label) in _NO_LABEL else label


def _closing_note(line: Line, start: int) -> str:
    rest = line.plain[start:]
    _refuse_a_loose_bonus(line, start, len(line.plain))
    if added := re.match(rf"[ {TAKEN}]*\+(.*)", rest):
        if words := loose_text(line, start + added.start(1), len(line.plain)):
            raise Malformed("notation_words_without_dice", text=excerpt(words))
        raise Malformed("notation_unclear", text="+")
    _refuse_a_number(line, _NUMBER_FIRST.match(line.plain, start))
    note = loose_text(
        line, start, len(line.plain), before=",;:-" if rest.lstrip(" ,-").startswith("...") else ",;:.-"
    )
    if _BROKEN_DIE.match(fold(note)) or rest.strip() == "-":
        raise Malformed("notation_unclear", text=excerpt(note or "-"))
    closes_a_bracket = note == ")" and "(" in line.plain[:start]
    return "" if closes_a_bracket else note


def _refuse_words_without_dice(line: Line, start: int, end: int, *, dice_before: bool) -> None:
    """In «бой + верхом + д6» two things are added up that have no dice. They are not a label."""
    parts = list(re.compile(r"([^+]*)\+").finditer(line.plain[start:end]))
    for part in parts[1:] if dice_before else parts:
        if any(map(str.isalpha, part[1])):
            words = loose_text(line, start + part.start(1), start + part.end(1))
            raise Malformed("notation_words_without_dice", text=excerpt(words))


def _refuse_a_loose_bonus(line: Line, start: int, end: int) -> None:
    if found := _SIGNED_NUMBER.search(line.plain, start, end):
        raise Ambiguous("notation_loose_bonus", text=excerpt(line.quote(*found.span())))


def _refuse_a_bare_size(line: Line, start: int, end: int) -> None:
    """Beside «бой д10», «верхом 8» is more likely a die without its letter than a note."""
    _refuse_a_number(line, _SIZE_LAST.search(line.plain.replace(TAKEN, ","), start, end))


def _refuse_a_number(line: Line, found: re.Match[str] | None) -> None:
    if found:
        raise Ambiguous("notation_stray_number", text=excerpt(line.quote(*found.span(1))))
