"""Showing everyone what was sealed. The sealed entries stay as they are, and are opened in place."""

from datetime import timedelta
from typing import Literal

from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign.decide.story import find_secret
from dicekeeper.campaign.decide.turn import Turn, decides
from dicekeeper.campaign.matters import Matter
from dicekeeper.rules.refusal import Conflict

NEARBY = timedelta(days=1)


@decides.register
def reveal(command: c.Reveal, turn: Turn) -> None:
    if command.what == "sheet":
        character = turn.character(command.id)
        _check_hidden(character.hidden)
        turn.record(f.SheetRevealed(character=character.named))
    elif command.what == "secret":
        secret = find_secret(turn, command.id)
        _check_hidden(f"secret:{secret.id}" not in turn.state.revealed)
        turn.record(
            f.SecretRevealed(secret=secret.id, subject=turn.introduce(secret.subject.id), text=secret.text)
        )
    else:
        _reveal_matter(turn, turn.matter(command.id), command.what)


def _reveal_matter(turn: Turn, matter: Matter, part: Literal["matter", "difficulty"]) -> None:
    _check_hidden(matter.visibility != "public" if part == "matter" else matter.difficulty_hidden)
    for character in matter.people if part == "matter" else ():
        turn.introduce(character.id)
    # A GM could roll in secret many times and show the best, so the reveal counts the others.
    moments = [matter.entries[0].at, *(roll.entries[0].at for roll in matter.rolls.values())]
    shown = turn.state.revealed | {f"{part}:{matter.id}"}
    sealed = [
        one.at for one in turn.journal.scan(labels=["hidden_roll"]) if f"matter:{one.matter}" not in shown
    ]
    nearby = sum(min(moments) - NEARBY <= at <= max(moments) + NEARBY for at in sealed)
    turn.record(
        f.MatterRevealed(matter=matter.id, part=part, sealed_nearby=nearby, sealed_in_all=len(sealed))
    )


def _check_hidden(hidden: bool) -> None:
    if not hidden:
        raise Conflict("not_hidden")
