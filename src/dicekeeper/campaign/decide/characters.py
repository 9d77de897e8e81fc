"""Sheets, and who runs them."""

from dicekeeper.campaign import access, limits
from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign.decide.turn import Turn, decides
from dicekeeper.campaign.matters import Matter
from dicekeeper.campaign.sheets import check_sheet
from dicekeeper.campaign.values import Named
from dicekeeper.rules.notation import fold
from dicekeeper.rules.refusal import Conflict, Forbidden, Illegal, TooMuch


@decides.register
def write_sheet(command: c.WriteSheet, turn: Turn) -> None:
    if command.sheet.game != turn.state.game:
        raise Illegal("other_game")
    check_sheet(command.sheet)
    if command.character is None:
        _make_character(command, turn)
        return
    character = turn.character(command.character)
    access.check_may_edit(turn.viewer, character)
    if (command.hidden and not character.hidden) or command.owner not in (None, character.owner):
        raise Illegal("set_when_made")
    if fold(command.name) != fold(character.name):
        _check_name_is_free(turn, command.name)
    if (command.name, command.sheet) != (character.name, character.sheet):
        named = Named(id=character.id, name=command.name)
        owner = _owner(turn, character.owner)
        turn.record(
            f.SheetWritten(character=named, owner=owner, hidden=character.hidden, sheet=command.sheet)
        )


def _make_character(command: c.WriteSheet, turn: Turn) -> None:
    if not access.may_add_character(turn.state, turn.viewer):
        raise Forbidden("sheets_locked")
    if len(access.roster(turn.state, turn.viewer)) >= limits.CHARACTERS:
        raise TooMuch("too_many_characters", limit=limits.CHARACTERS)
    _check_name_is_free(turn, command.name)
    owner = _owner(turn, command.owner if turn.viewer.gm else turn.seat.id)
    if command.hidden and owner:
        raise Illegal("only_npcs_hide")
    named = Named(id=turn.next_n, name=command.name)
    turn.record(f.SheetWritten(character=named, owner=owner, hidden=command.hidden, sheet=command.sheet))


@decides.register
def lock_sheets(command: c.LockSheets, turn: Turn) -> None:
    named = [turn.character(n) for n in dict.fromkeys(command.characters)]
    for character in named or [one for one in turn.state.characters.values() if one.owner]:
        if character.locked != command.locked:
            turn.record(f.SheetLocked(character=character.named, locked=command.locked))


@decides.register
def hand_over(command: c.HandOver, turn: Turn) -> None:
    character = turn.character(command.character)
    if character.owner != command.owner:
        turn.record(f.HandedOver(character=character.named, owner=_owner(turn, command.owner)))


@decides.register
def retire(command: c.Retire, turn: Turn) -> None:
    character = turn.character(command.character)
    busy = (side.id for entries in turn.state.open.values() for side in Matter(entries).sides)
    if command.retired and character.id in busy:
        raise Conflict("has_open_matters", name=character.name)
    if character.retired != command.retired:
        turn.record(f.Retired(character=character.named, retired=command.retired))


def _owner(turn: Turn, seat: int | None) -> Named | None:
    return turn.live_seat(seat).named if seat else None


def _check_name_is_free(turn: Turn, name: str) -> None:
    # Only among those that the writer knows of: a refusal must not betray a hidden NPC.
    if any(fold(one.name) == fold(name) for one in access.roster(turn.state, turn.viewer).values()):
        raise Conflict("character_name_taken", name=name)
