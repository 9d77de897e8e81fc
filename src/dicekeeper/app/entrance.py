"""Reading a pasted link or code, and finding where it leads."""

import re
import unicodedata

from dicekeeper.app import links
from dicekeeper.app.links import LinkTarget
from dicekeeper.app.referee import Referee
from dicekeeper.rules.refusal import Stranger

_LINK_KINDS = ("seat", "invite", "spectator", "host", "founding")
_TOKEN = re.compile("(?<![a-z0-9])[a-z2-7]{32}(?![a-z0-9])")


def token_in(pasted: str) -> str | None:
    """The token of a link, whatever a messenger, a forum or a narrow screen has put in and around it."""
    plain = unicodedata.normalize("NFKC", pasted[:2000]).lower()
    visible = "".join(letter for letter in plain if unicodedata.category(letter) != "Cf")
    found = _TOKEN.search(visible) or _TOKEN.search("".join(visible.split()))
    return found[0] if found else None


def link_target(referee: Referee, token: str) -> LinkTarget:
    """Links only. A code is short, so it is tried only where wrong guesses are counted."""
    target = links.look_up(referee, token)
    if target.kind not in _LINK_KINDS:
        raise Stranger("dead_link")
    return target


def live_target(referee: Referee, token: str) -> LinkTarget | None:
    try:
        return links.look_up(referee, token)
    except Stranger:
        return None
