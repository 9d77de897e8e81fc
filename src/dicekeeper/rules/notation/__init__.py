"""What players type: one parser for the command line, the roll box, chat and pasted sheets.

It never drops a die or a number silently, and never guesses: what it cannot be sure of, it refuses.
"""

from dicekeeper.rules.notation.letters import fold
from dicekeeper.rules.notation.meanings import (
    Check,
    Move,
    PastedFollower,
    PastedSheet,
    PastedSkill,
    PastedTrait,
    Pool,
    TypedDie,
    UnreadLine,
)
from dicekeeper.rules.notation.moves import parse_line, parse_move
from dicekeeper.rules.notation.rolls import parse_check, parse_faces, parse_pool, parse_roll
from dicekeeper.rules.notation.sheets import MAX_SHEET, parse_sheet
from dicekeeper.rules.notation.words import MAX_LINE, one_difficulty

__all__ = [
    "MAX_LINE",
    "MAX_SHEET",
    "Check",
    "Move",
    "PastedFollower",
    "PastedSheet",
    "PastedSkill",
    "PastedTrait",
    "Pool",
    "TypedDie",
    "UnreadLine",
    "fold",
    "one_difficulty",
    "parse_check",
    "parse_faces",
    "parse_line",
    "parse_move",
    "parse_pool",
    "parse_roll",
    "parse_sheet",
]
