"""Finding the dice in a line, each with the faces and the bonus that follow it."""

import re
from dataclasses import dataclass

from dicekeeper.rules.dice import MAX_BONUS, MAX_POOL, Die, check_faces
from dicekeeper.rules.notation.letters import Line
from dicekeeper.rules.notation.words import DIE_LETTER, LETTER, TAKEN, excerpt, number
from dicekeeper.rules.refusal import Ambiguous, Malformed, TooMuch

_DIE = re.compile(rf"(?:(?<!\d)(?P<count>\d+)(?P<gap> ?))?(?P<letter>{DIE_LETTER})(?P<space> ?)(?P<size>\d+)")
_FACES = re.compile(r" ?(?:[(\[] ?(?P<listed>\d+(?:[ ,;]+\d+)*) ?[)\]]|= ?(?P<one>\d+))")
_BONUS = re.compile(r" ?(?P<signs>\+ ?-|\+|-) ?(?P<number>\d+)")
_BARE = re.compile(rf"[ {TAKEN}]*\d+(?:[ ,;+{TAKEN}]+\d+)*[ ,;.{TAKEN}]*")
_WORD_NEXT = re.compile(rf"[ -]{LETTER}")
# The keys of d, k, д and к, pressed in the other layout.
_MISTYPED = re.compile(rf"(?<!{LETTER})[влlr](?=\d+(?!\d|(?![влlrdkдк]\d){LETTER}))")
_MISTYPED_ALONE = re.compile(rf"(?:(?:\d ?)?[влlr] \d+[ ,;+{TAKEN}]*)+")
_LONG_DASHES = "–—―"


@dataclass(frozen=True)
class Term:
    """`2d6 (3, 4)` or `d10+2`, and where it stands in the plain line."""

    start: int
    end: int
    size: int
    count: int = 1
    faces: tuple[int, ...] = ()
    bonus: int | None = None


def find_terms(line: Line) -> list[Term]:
    _refuse_wrong_layout(line)
    if _BARE.fullmatch(line.plain):
        return [Term(*found.span(), number(found[0])) for found in re.finditer(r"\d+", line.plain)]
    dice = list(_DIE.finditer(line.plain))
    if all(_is_preposition(die) for die in dice if die["letter"] + die["space"] == "к "):
        dice = [die for die in dice if not _is_preposition(die)]
    starts = [_start(line, die) for die in dice]
    ends = [*starts, len(line.plain)][1:]
    return [_term(line, *found) for found in zip(dice, starts, ends, strict=True)]


def read_bonus(line: Line, start: int, limit: int) -> tuple[int | None, int]:
    """The sum of the signed numbers that stand at `start`, and where they end."""
    bonus, end = None, start
    while found := _BONUS.match(line.plain, end, limit):
        dash = line.quote(found.start("signs"), found.end("signs"))
        if dash in _LONG_DASHES and " " in found[0][1:] and _WORD_NEXT.match(line.plain, found.end(), limit):
            # «д10 — 2 стражника»
            raise Ambiguous("notation_stray_number", text=excerpt(line.quote(found.start(), found.end())))
        bonus = (bonus or 0) + number(found["number"]) * (-1 if "-" in found["signs"] else 1)
        end = found.end()
    if bonus is not None and abs(bonus) > MAX_BONUS:
        raise TooMuch("notation_bonus_too_large", limit=MAX_BONUS)
    return bonus, end


def _term(line: Line, die: re.Match[str], start: int, limit: int) -> Term:
    size, end = number(die["size"]), die.end()
    count = number(die["count"]) if start < die.start("letter") else 1
    if count > MAX_POOL:
        raise TooMuch("pool_too_large", limit=MAX_POOL)
    if count == 0:
        raise Malformed("notation_unclear", text=excerpt(line.quote(start, end)))
    faces: tuple[int, ...] = ()
    if shown := _FACES.match(line.plain, end, limit):
        faces, end = tuple(map(number, re.findall(r"\d+", shown[0]))), shown.end()
        check_faces([size] * count, faces)
    bonus, end = read_bonus(line, end, limit)
    # Other dice bots' notation, such as d20kh1, d6!, d6x2 and d10+50%, must not pass for a note.
    if line.plain[end - 1].isdigit() and (glued := re.match(r"[\w%!]\S*", line.plain[end:limit])):
        raise Malformed("notation_unclear", text=excerpt(line.quote(start, end + glued.end())))
    return Term(start, end, size, count, faces, bonus)


def _start(line: Line, die: re.Match[str]) -> int:
    """Where a die starts. A number set off by a space is its count only if it can be nothing else."""
    if not die["gap"]:
        return die.start()
    before = line.plain[: die.start()].rstrip()
    could_be_a_die = number(die["count"]) in tuple(Die)
    if die["space"]:
        is_count = not (could_be_a_die and before)
    else:
        is_count = not (could_be_a_die or before[-1:].isalpha() or before.endswith(("+", "-")))
    return die.start() if is_count else die.start("letter")


def _is_preposition(die: re.Match[str]) -> bool:
    """«иду к 3 стражникам» holds no die, unless the line writes its other dice that way too."""
    follows_a_word = die.string[: die.start()].rstrip()[-1:].isalpha()
    return die[0].startswith("к ") and follows_a_word and bool(_WORD_NEXT.match(die.string, die.end()))


def _refuse_wrong_layout(line: Line) -> None:
    pattern = re.compile("[влlr] ") if _MISTYPED_ALONE.fullmatch(line.plain) else _MISTYPED
    meant, end = "", 0
    for found in pattern.finditer(line.plain):
        meant += line.verbatim(end, found.start()) + "d"
        end = found.end()
    if meant:
        raise Malformed("notation_wrong_layout", meant=excerpt(meant + line.verbatim(end)))
