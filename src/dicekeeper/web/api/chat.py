"""Linking a seat, and the campaign's group, to the Telegram bot."""

from typing import Annotated

from fastapi import APIRouter

from dicekeeper.app import chat
from dicekeeper.campaign.values import Value
from dicekeeper.web.api.calls import Calling, body_as
from dicekeeper.web.api.description import takes

router = APIRouter(prefix="/api/campaigns/{campaign}/chat", tags=["chat"])


class Muting(Value):
    muted: bool


@router.get("")
def chat_status(call: Calling) -> chat.ChatStatus:
    """For a seat: whether a bot runs, and what is linked to it."""
    return chat.status(call.referee, call.caller, call.campaign)


@router.post("/seat")
def link_seat_to_chat(call: Calling) -> chat.OneTimeLink:
    """For a seat: whoever opens this link first, within an hour, plays the seat in Telegram."""
    return chat.offer_seat_link(call.referee, call.caller, call.campaign)


@router.put("/seat/muted", status_code=204, openapi_extra=takes(Muting))
def mute_chat(call: Calling, given: Annotated[Muting, body_as(Muting)]) -> None:
    """For a linked seat: turn "your move" messages and reminders off, or on again."""
    chat.mute(call.referee, call.caller, call.campaign, given.muted)


@router.delete("/seat", status_code=204)
def unlink_seat_from_chat(call: Calling) -> None:
    """For a seat: unlink its account, and withdraw a link that has not been opened."""
    chat.unlink_seat(call.referee, call.caller, call.campaign)


@router.post("/group")
def link_group(call: Calling) -> chat.OneTimeLink:
    """For the GM: a one-time link that adds the bot to a group, and a command that links a topic."""
    return chat.offer_group_link(call.referee, call.caller, call.campaign)


@router.delete("/group", status_code=204)
def unlink_group(call: Calling) -> None:
    """For the GM: the group hears no more of the campaign."""
    chat.unlink_group(call.referee, call.caller, call.campaign)
