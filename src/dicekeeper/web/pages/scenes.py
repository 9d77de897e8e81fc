"""Scenes, which tell a campaign's parallel threads apart."""

from fastapi import APIRouter, Response

from dicekeeper.web.table import GET_OR_POST, AtTable

router = APIRouter(prefix="/c/{campaign}")


@router.api_route("/scenes", methods=GET_OR_POST)
def scenes(table: AtTable) -> Response:
    return table.act_on_form() or table.page("more/scenes.html")
