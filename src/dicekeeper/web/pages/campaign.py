"""A campaign's own page: what waits for the reader, then the journal."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from dicekeeper.campaign.queries import Head
from dicekeeper.web.table import GET_OR_POST, AtTable

router = APIRouter(prefix="/c/{campaign}")


@router.api_route("", methods=GET_OR_POST)
def campaign_page(table: AtTable) -> Response:
    return table.act_on_form() or table.page("campaign.html")


@router.get("/pulse")
def pulse(table: AtTable) -> Response:
    return PlainTextResponse(str(table.read(Head()).last))
