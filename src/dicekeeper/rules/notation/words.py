"""What rolls and moves have in common: the line's limit, numbers, the difficulty and the marked note.

Patterns read `Line.plain`, where letters are lower case, every dash is `-` and spaces come singly.
"""

import re
from dataclasses import dataclass, replace

from dicekeeper.rules.dice import MAX_DIFFICULTY
from dicekeeper.rules.notation.letters import Line
from dicekeeper.rules.refusal import Ambiguous, Malformed, TooMuch

MAX_LINE = 2000
MAX_DIGITS = 9
QUOTED = 40

LETTER = r"[^\W\d_]"
# «отряд 12» and "sword 8" hold no die, but «верхомd8» does.
DIE_LETTER = rf"(?:(?<!{LETTER})[dkдк]|(?<=[а-я])[dk])"
AGAINST = r"(?:против|against|versus|vs\.?)"
ACTING = r"(?:за|for|as)"
DIFFICULTY = r"(?:сложност(?:ью|ь|и)|сложн|слож|сл|difficulty|diff|dc)\.?"

# Stands in `plain` for what has been read already. No typed line can hold it, since it is invisible.
TAKEN = "\0"

_IN_BRACKETS = re.compile(r"( ?)[(\[](\d*[dkдк] ?\d[^()\[\]]*)[)\]]( ?)")
_DIFFICULTY = re.compile(
    rf"""(?P<bracket>\(\ ?)?
    (?: (?<!{LETTER}) (?:(?:{AGAINST}|со|при|на|at|with)\ )? {DIFFICULTY}
        \ ?(?:(?:[:=]|равна|равной|is|of)\ ?)?
        (?: (?P<minus>(?<=[ :=])-(?=\d)) | [-+]\ ? )?
      | (?<!{LETTER}) {AGAINST}\ ?(?=\d+\ ?(?:$|[),;]))
      | (?<![-=>])>\ ?(?=\d+\ ?(?:$|[),;]))
    )
    (?P<number>\d+) (?P<more>[.,]\d+|[dkдк]\d+|\ ?\+\ ?\d+|-\d+)? (?(bracket)\ ?\))""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Opened:
    """A line with its difficulty taken out, and cut short where `#` starts a note."""

    line: Line
    difficulty: int | None
    marked_note: str

    def note(self, *loose: str) -> str:
        """The loose words, then the marked note. The mark goes only if it stands alone at the start."""
        words = [text for text in loose if text]
        marked = self.marked_note
        if not words and marked[1:2].strip() == "":
            marked = marked[1:].strip()
        return " ".join(filter(None, [*words, marked]))


def open_line(text: str) -> Opened:
    line = checked_line(text)
    plain, mark, _ = line.plain.partition("#")
    marked_note = line.quote(len(plain)) if mark else ""
    if wrapped := _IN_BRACKETS.fullmatch(plain):
        plain = wrapped[1] + TAKEN + wrapped[2] + TAKEN + wrapped[3]
    difficulty = None
    for found in _DIFFICULTY.finditer(plain):
        if found["minus"] or found["more"]:
            raise Malformed("notation_bad_difficulty", limit=MAX_DIFFICULTY)
        difficulty = one_difficulty(difficulty, number(found["number"]))
    plain = _DIFFICULTY.sub(lambda found: TAKEN * len(found[0]), plain)
    if re.search(rf"(?:^|[\d)+,;]) ?{DIFFICULTY}[ :=-]*$", plain):
        raise Malformed("notation_bad_difficulty", limit=MAX_DIFFICULTY)
    return Opened(replace(line, plain=plain), difficulty, marked_note)


def checked_line(text: str) -> Line:
    if len(text) > MAX_LINE:
        raise TooMuch("notation_line_too_long", limit=MAX_LINE)
    return Line.of(text)


def one_difficulty(first: int | None, second: int | None) -> int | None:
    """The difficulty, when it may have been given in two places."""
    for given in (first, second):
        if given is not None and not 0 <= given <= MAX_DIFFICULTY:
            raise Malformed("notation_bad_difficulty", limit=MAX_DIFFICULTY)
    if first is not None and second is not None and first != second:
        raise Ambiguous("notation_two_difficulties", first=first, second=second)
    return second if first is None else first


def number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise TooMuch("notation_number_too_long", limit=MAX_DIGITS)
    return int(digits)


def loose_text(line: Line, start: int, end: int, *, before: str = "", after: str = "") -> str:
    """What was typed in a stretch, without the parts taken and the punctuation that set it off."""
    pieces = []
    for found in re.compile(f"[^{TAKEN}]+").finditer(line.plain, start, end):
        left = len(found[0]) - len(found[0].lstrip(" " + before + (",;:." if found.start() > start else "")))
        right = len(found[0].rstrip(" " + after + (",;:-" if found.end() < end else "")))
        if left < right:
            pieces.append(line.quote(found.start() + left, found.start() + right))
    return " ".join(pieces)


def excerpt(text: str) -> str:
    """Enough of a text to find it by, in a refusal."""
    text = " ".join(text.encode(errors="replace").decode().split())
    return text if len(text) <= QUOTED else text[: QUOTED - 1] + "…"
