"""Linking a seat, and the campaign's group, to the Telegram bot."""

from fastapi import APIRouter, Response

from dicekeeper.app import chat
from dicekeeper.rules.refusal import Conflict, Malformed
from dicekeeper.web.table import GET_OR_POST, AtTable

router = APIRouter(prefix="/c/{campaign}")


@router.api_route("/chat", methods=GET_OR_POST)
def chat_page(table: AtTable) -> Response:
    """A one-time link is shown in the answer to its form, so that it stays out of the browser's history."""
    visit = table.visit
    asker = (visit.referee, table.caller, table.id)
    seat_link = group_link = None
    try:
        match None if visit.sent is None else visit.typed("_form"):
            case None:
                pass
            case "link-seat":
                seat_link = chat.offer_seat_link(*asker)
            case "link-group":
                group_link = chat.offer_group_link(*asker)
            case "mute" | "unmute" as form:
                chat.mute(*asker, muted=form == "mute")
            case "unlink-seat":
                chat.unlink_seat(*asker)
            case "unlink-group":
                chat.unlink_group(*asker)
            case _:
                raise Malformed("unknown_command")
    except (Conflict, Malformed) as refusal:
        visit.refused(refusal)
    if visit.sent is not None and not (seat_link or group_link or visit.error):
        return visit.go(visit.request.url.path)
    return table.page("chat.html", status=chat.status(*asker), seat_link=seat_link, group_link=group_link)
