"""What a browser remembers: its seats, its language, its snippet format, and the token that guards forms."""

import re

from fastapi import Request

LANGUAGE = "dk_language"
FORMAT = "dk_format"
# The host's key or a founding link, which lets this browser create campaigns.
PERMIT = "dk_permit"
FORM_GUARD = "dk_guard"
# Browsers keep no cookie longer than this, so a seat's is renewed on every visit to its campaign.
LIFE_SECONDS = 400 * 24 * 3600

_SEAT = "dk_seat_"


def seat_cookie(campaign: str) -> str:
    return _SEAT + campaign


def seats_held(request: Request) -> dict[str, str]:
    """The token for each campaign that this browser is signed in to."""
    found = ((re.fullmatch(_SEAT + "([a-z0-9]{1,32})", name), it) for name, it in request.cookies.items())
    return {name[1]: token for name, token in found if name}
