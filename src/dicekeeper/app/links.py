"""Making and revoking the tokens behind links, keys and codes. Each is shown once: only its hash is kept."""

import base64
import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from dicekeeper.app.callers import Caller
from dicekeeper.app.referee import Admitted, Referee
from dicekeeper.app.retries import once
from dicekeeper.campaign import access
from dicekeeper.campaign.receipts import ALPHABET, LOOKALIKES
from dicekeeper.campaign.values import Game, Named, Role
from dicekeeper.rules.refusal import Forbidden, Missing, Stranger
from dicekeeper.store import tokens
from dicekeeper.store.database import Transaction
from dicekeeper.store.journal import JournalRows
from dicekeeper.store.tokens import Grant

CODE_LETTERS = 10
CODE_LIFE = timedelta(hours=1)
FOUNDING_LINK_LIFE = timedelta(days=7)

OpenLink = Literal["invite", "spectator"]


@dataclass(frozen=True)
class LinkTarget:
    """What a link leads to. A host's key and a founding link lead to no campaign."""

    kind: str
    campaign: str | None = None
    name: str = ""
    game: Game | None = None
    seat: Named | None = None
    role: Role | None = None


def look_up(referee: Referee, token: str) -> LinkTarget:
    """It changes nothing, so a messenger's preview may open any link."""
    with referee.database.read() as transaction:
        grant = granted(referee, transaction, token)
        if grant.campaign is None:
            return LinkTarget(grant.kind)
        state = referee.states.current(JournalRows(transaction, grant.campaign)).state
        seat = state.seats[grant.seat] if grant.seat else None
        if seat and seat.removed:
            raise Stranger("dead_link")
        named, role = (seat.named, seat.role) if seat else (None, None)
        return LinkTarget(grant.kind, state.id, state.name, state.game, named, role)


def open_link(referee: Referee, gm: Caller, campaign: str, kind: OpenLink) -> str:
    """An invitation, or a spectator's link. Any number may use it, until it is revoked."""

    def work(transaction: Transaction) -> str:
        access.check_gm(referee.admit(transaction, gm, campaign).viewer)
        return mint(referee, transaction, Grant(kind, campaign))

    return referee.database.write(work)


def revoke_open_links(referee: Referee, gm: Caller, campaign: str, kind: OpenLink) -> None:
    def work(transaction: Transaction) -> None:
        access.check_gm(referee.admit(transaction, gm, campaign).viewer)
        tokens.revoke(transaction, campaign=campaign, kind=kind)

    referee.database.write(work)


def reissue_seat_link(
    referee: Referee, caller: Caller, campaign: str, seat: int, request_key: str | None = None
) -> str:
    """A new link for a seat, whose other links, devices and chats are signed out. For the seat, or a GM.

    A retry needs its key, since it may come with the very token that the first try has revoked.
    """

    def work(transaction: Transaction) -> str:
        def sign_out() -> Grant:
            _check_manages(referee.admit(transaction, caller, campaign), seat)
            tokens.revoke(transaction, campaign=campaign, seat=seat)
            return Grant("seat", campaign, seat)

        asked = ["reissue", campaign, str(seat)]
        return mint(referee, transaction, once(referee, transaction, request_key, asked, sign_out))

    return referee.database.write(work)


def revoke_seat_links(referee: Referee, gm: Caller, campaign: str, seat: int) -> None:
    def work(transaction: Transaction) -> None:
        admitted = referee.admit(transaction, gm, campaign)
        access.check_gm(admitted.viewer)
        _check_manages(admitted, seat)
        if admitted.viewer.seat == seat:
            raise Forbidden("would_lock_yourself_out")
        tokens.revoke(transaction, campaign=campaign, seat=seat)

    referee.database.write(work)


def sign_in_code(referee: Referee, caller: Caller, campaign: str, seat: int) -> str:
    """A short code that signs one more device in to a seat, once. For the seat, or a GM."""

    def work(transaction: Transaction) -> str:
        _check_manages(referee.admit(transaction, caller, campaign), seat)
        code = "".join(ALPHABET[byte % len(ALPHABET)] for byte in referee.world.random_bytes(CODE_LETTERS))
        tokens.forget_expired(transaction, referee.world.now())
        tokens.save(transaction, code, Grant("code", campaign, seat), referee.world.now() + CODE_LIFE)
        return f"{code[: CODE_LETTERS // 2]}-{code[CODE_LETTERS // 2 :]}"

    return referee.database.write(work)


def clean_code(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed[:100].upper().translate(LOOKALIKES))


def host_key(referee: Referee) -> str:
    """A new key for creating campaigns. The one before it stops working."""

    def work(transaction: Transaction) -> str:
        tokens.revoke(transaction, kind="host")
        return mint(referee, transaction, Grant("host"))

    return referee.database.write(work)


def founding_link(referee: Referee) -> str:
    """The host's permission to create one campaign."""
    return referee.database.write(lambda it: mint(referee, it, Grant("founding"), FOUNDING_LINK_LIFE))


def mint(referee: Referee, transaction: Transaction, grant: Grant, life: timedelta | None = None) -> str:
    token = random_letters(referee, 20)
    tokens.save(transaction, token, grant, referee.world.now() + life if life else None)
    return token


def granted(referee: Referee, transaction: Transaction, token: str, *kinds: str) -> Grant:
    grant = tokens.find(transaction, token, referee.world.now())
    if grant is None or (kinds and grant.kind not in kinds):
        raise Stranger("dead_link")
    return grant


def random_letters(referee: Referee, size: int) -> str:
    """Lowercase letters and digits, which survive any forum's markup and any messenger's link detection."""
    return base64.b32encode(referee.world.random_bytes(size)).decode().rstrip("=").lower()


def _check_manages(admitted: Admitted, seat: int) -> None:
    if admitted.viewer.seat != seat:
        access.check_gm(admitted.viewer)
    found = admitted.folded.state.seats.get(seat)
    if found is None or found.removed:
        raise Missing("no_such_seat")
