"""What the ways in share: reading a pasted link or code, and giving a seat once however often it is asked."""

import re
import threading
import unicodedata
from collections.abc import Callable

from dicekeeper.app import links
from dicekeeper.app.links import LinkTarget
from dicekeeper.app.referee import Referee
from dicekeeper.app.seats import SeatPass
from dicekeeper.proof.chain import digest
from dicekeeper.rules.refusal import Stranger
from dicekeeper.store import tokens
from dicekeeper.store.database import Transaction
from dicekeeper.store.tokens import Grant

_LINK_KINDS = ("seat", "invite", "spectator", "host", "founding")
_TOKEN = re.compile("(?<![a-z0-9])[a-z2-7]{32}(?![a-z0-9])")
_TURNS = [threading.Lock() for _ in range(64)]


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


def once(referee: Referee, request: list[str], give_seat: Callable[[], SeatPass]) -> SeatPass:
    """The same request, which must hold something unguessable, gets the same seat again for an hour.

    After a double tap the browser keeps only the second answer, so that one must hold the seat too.
    """
    retry = digest(["once", *request])

    def again(transaction: Transaction) -> SeatPass | None:
        earlier = tokens.find(transaction, retry, referee.world.now())
        if not (earlier and earlier.campaign and earlier.seat):
            return None
        token = links.mint(referee, transaction, earlier._replace(kind="seat"))
        return SeatPass(earlier.campaign, earlier.seat, token)

    def note(transaction: Transaction) -> None:
        now = referee.world.now()
        tokens.forget_expired(transaction, now)
        if tokens.find(transaction, retry, now) is None:
            tokens.save(
                transaction, retry, Grant("joined", given.campaign, given.seat), now + links.CODE_LIFE
            )

    with _TURNS[hash(retry) % len(_TURNS)]:
        if repeated := referee.database.write(again):
            return repeated
        given = give_seat()
        referee.database.write(note)
        return given
