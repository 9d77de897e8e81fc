"""A campaign's own page (what waits for the reader, then the journal), its board, and its roll box."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from dicekeeper.campaign.parsing import refusing_bad_fields
from dicekeeper.campaign.queries import Head, JournalPage, Understand
from dicekeeper.rules.refusal import Refusal
from dicekeeper.web.snippets import snippet_for
from dicekeeper.web.table import GET_OR_POST, AtTable

router = APIRouter(prefix="/c/{campaign}")

RECENT_ENTRIES = 20


@router.api_route("", methods=GET_OR_POST)
def campaign_page(table: AtTable) -> Response:
    return table.act_on_form(then=table.same_page) or table.page(
        "play/campaign.html", journal=table.read(JournalPage(latest=True, limit=RECENT_ENTRIES))
    )


@router.get("/pulse")
def pulse(table: AtTable) -> Response:
    return PlainTextResponse(str(table.read(Head()).last))


@router.get("/commitment")
def commitment(table: AtTable) -> Response:
    """For `proof.js`, which must have it before it draws a nonce."""
    me = table.read(Head()).me
    return PlainTextResponse(me.commitment if me else "")


@router.get("/board")
def board(table: AtTable) -> Response:
    return table.page("play/board.html", snippet=snippet_for(table, "status"))


@router.api_route("/say", methods=GET_OR_POST)
def roll_box(table: AtTable) -> Response:
    """First shows what a typed line was understood to mean, and rolls only when that is confirmed."""
    visit = table.visit
    if visit.was_sent("confirm") and (onward := table.act_on_form()):
        return onward
    understood = None
    if line := visit.typed("_line"):
        try:
            with refusing_bad_fields():
                understood = table.read(Understand(text=line))
        except Refusal as refusal:
            visit.refused(refusal)
    return table.page("play/say.html", understood=understood)
