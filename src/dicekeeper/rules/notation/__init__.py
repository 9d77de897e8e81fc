"""What players type."""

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

__all__ = [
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
]
