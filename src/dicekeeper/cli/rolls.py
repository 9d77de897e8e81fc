"""`pool` and `check`: rolls that need no server and no campaign."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import typer

from dicekeeper.cli.console import AsJson, print_json, say, t
from dicekeeper.rules.dice import check_faces
from dicekeeper.rules.knights import PoolRoll
from dicekeeper.rules.minions import CheckRoll, die_for, squad_die
from dicekeeper.rules.notation import one_difficulty, parse_check, parse_faces, parse_pool
from dicekeeper.rules.refusal import Ambiguous, Malformed
from dicekeeper.text import typed
from dicekeeper.text.language import phrase

POOL = phrase("Roll a pool and show the picks worth having.")
CHECK = phrase("Roll one die and add a bonus.")

Faces = Annotated[
    str | None,
    typer.Option(
        metavar="N,N", help=phrase("Faces already rolled, such as 7,6,1: judge them, and do not roll.")
    ),
]
Difficulty = Annotated[
    int | None, typer.Option(metavar="N", help=phrase("The number that the total must be higher than."))
]


def pool(
    dice: Annotated[
        list[str], typer.Argument(metavar="DICE", help=phrase("The pool, such as “d10 d8 2d6”."))
    ],
    faces: Faces = None,
    difficulty: Difficulty = None,
    as_json: AsJson = False,
) -> None:
    asked = parse_pool(" ".join(dice))
    difficulty = one_difficulty(asked.difficulty, difficulty)
    roll = PoolRoll(asked.sizes, _faces(asked.sizes, asked.faces, faces))
    if not as_json:
        echo = typed.echo(t, replace(asked, difficulty=difficulty))
        say(*echo, typed.fallen(t, roll.dice, roll.faces), *typed.best_picks(t, roll, difficulty))
        return
    picks = [
        {
            "total": pick.total,
            "effect": pick.effect,
            "success": None if difficulty is None else pick.beats(difficulty),
        }
        for pick in roll.best_picks()
    ]
    labels = [die.label for die in asked.dice]
    print_json(
        {"dice": roll.dice, "faces": roll.faces, "picks": picks}
        | {"labels": labels, "difficulty": difficulty, "note": asked.note}
    )


def check(
    dice: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="DIE",
            help=phrase(
                "The die, bonus and note, such as “d10+2 picking the lock”. With no die, d10 is rolled."
            ),
        ),
    ] = None,
    minion: Annotated[bool, typer.Option("--minion", help=phrase("A minion acts, and rolls d6."))] = False,
    army: Annotated[bool, typer.Option("--army", help=phrase("An army acts, and rolls d10."))] = False,
    squad: Annotated[
        int | None,
        typer.Option(
            metavar="N", help=phrase("An NPC squad of so many people: d6 up to 10, and d10 from 11.")
        ),
    ] = None,
    faces: Faces = None,
    difficulty: Difficulty = None,
    as_json: AsJson = False,
) -> None:
    option, size = _who_rolls(minion, army, squad)
    if dice and not "".join(dice).strip():
        raise Malformed("notation_empty")
    asked = parse_check(" ".join(dice or []), default_size=size)
    if option and asked.size != size:
        raise Ambiguous("cli_wrong_die", option=option, size=size, typed=asked.size)
    difficulty = one_difficulty(asked.difficulty, difficulty)
    (face,) = _faces([asked.size], None if asked.face is None else (asked.face,), faces)
    roll = CheckRoll(asked.size, face, asked.bonus)
    if not as_json:
        echo = typed.echo(t, replace(asked, difficulty=difficulty))
        say(*echo, typed.fallen(t, [roll.die], [face]), typed.check_total(t, roll, difficulty))
        return
    success = None if difficulty is None else roll.beats(difficulty)
    print_json(
        {"dice": [roll.die], "faces": [face], "bonus": roll.bonus, "total": roll.total}
        | {"success": success, "note": asked.note, "difficulty": difficulty}
    )


def _who_rolls(minion: bool, army: bool, squad: int | None) -> tuple[str | None, int]:
    """The option that names the die, if one does, and the die."""
    if minion + army + (squad is not None) > 1:
        raise Ambiguous("cli_two_rollers")
    if squad is not None:
        return f"--squad {squad}", int(squad_die(squad))
    if minion or army:
        return ("--minion", int(die_for("minion"))) if minion else ("--army", int(die_for("army")))
    return None, int(die_for("self"))


def _faces(sizes: Sequence[int], in_the_line: tuple[int, ...] | None, option: str | None) -> tuple[int, ...]:
    """The faces that were given, or else a fresh roll."""
    given = in_the_line if option is None else parse_faces(option)
    if given is None:
        return tuple(secrets.randbelow(size) + 1 for size in sizes)
    if in_the_line not in (None, given):
        raise Ambiguous("cli_two_sets_of_faces")
    check_faces(sizes, given)
    return given
