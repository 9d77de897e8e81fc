"""Writing a sheet, by hand or from a forum post."""

from typing import Any

from fastapi import APIRouter, Response

from dicekeeper.campaign.queries import OneCharacter
from dicekeeper.campaign.views import CharacterView, Outcome
from dicekeeper.rules.refusal import Conflict, Forbidden, Refusal
from dicekeeper.text import paths
from dicekeeper.web.pages.sheet_draft import Draft
from dicekeeper.web.table import GET_OR_POST, AtTable, EntryNumber, Table

router = APIRouter(prefix="/c/{campaign}/characters")


@router.api_route("/new", methods=GET_OR_POST)
def new_character(table: AtTable) -> Response:
    _check_may_write(table, None)
    return _editor(table, None)


@router.api_route("/{n:int}/edit", methods=GET_OR_POST)
def edit_character(table: AtTable, n: EntryNumber) -> Response:
    character = table.read(OneCharacter(id=n))
    _check_may_write(table, character)
    return _editor(table, character)


def _check_may_write(table: Table, character: CharacterView | None) -> None:
    """Spare the writer a form that cannot be saved. One that is sent is refused with its text kept."""
    campaign = table.campaign
    if campaign.me is None:
        raise Forbidden("sheet_spectator")
    if table.visit.sent is not None:
        return
    if campaign.archived:
        raise Conflict("archived")
    if character is None and not campaign.may_add_character:
        raise Forbidden("sheets_locked")
    if character and not character.may_edit:
        if character.mine:
            raise Forbidden("sheet_locked", name=character.name)
        raise Forbidden("not_your_character", name=character.name)


def _editor(table: Table, character: CharacterView | None) -> Response:
    visit, game = table.visit, table.campaign.game
    paste, more, previewed = visit.typed("paste"), visit.typed("_more"), False
    if visit.sent is None:
        draft = Draft.of(character) if character else Draft(game)
    else:
        draft = Draft.sent(game, visit.sent)
    # Text left in the paste box is shown as a preview first, even if the button pressed was "Save".
    if visit.typed("_read") or (paste.strip() and not more):
        try:
            draft.paste(paste)
            paste, previewed = "", True
        except Refusal as refusal:
            visit.refused(refusal)
    elif not more and (saved := _save(table, draft, character)):
        return saved
    draft.make_room(more)
    return table.page(
        "characters/editor.html",
        character=character,
        draft=draft,
        paste=paste,
        previewed=previewed,
        more=more,
    )


def _save(table: Table, draft: Draft, character: CharacterView | None) -> Response | None:
    def fields() -> dict[str, Any]:
        command = {"type": "write_sheet", "name": draft.name, "sheet": draft.sheet()}
        if character:
            return command | {"character": character.id}
        owner = table.visit.typed("owner")
        return command | ({"hidden": True} if owner == "hidden" else {"owner": owner or None})

    def then(outcome: Outcome) -> str:
        if character:
            return paths.character(table.id, character.id)
        return paths.character(table.id, outcome.entries[0].n) + "?made=1"

    return table.act_on_form(fields=fields, then=then)
