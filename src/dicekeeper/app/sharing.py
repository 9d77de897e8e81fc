"""Addresses that show one public thing to whoever reads the forum, and open nothing else."""

import base64
import hmac
import re
from dataclasses import dataclass, field
from typing import Literal

from dicekeeper.app.callers import Public
from dicekeeper.app.referee import Referee
from dicekeeper.rules.refusal import Missing, Stranger

SharedKind = Literal["roll", "matter", "character", "status"]

_KINDS: dict[str, SharedKind] = {"r": "roll", "m": "matter", "c": "character", "s": "status"}
_ADDRESS = re.compile("([rmcs])([0-9]{1,9})(?:e([0-9]{1,9}))?-[a-z2-7]{16}")


@dataclass(frozen=True)
class Shared:
    """With `as_of`, the thing as it stood at that entry. A status has no id of its own, and takes 0."""

    kind: SharedKind
    id: int = 0
    as_of: int | None = None


@dataclass(frozen=True)
class Addresses:
    """One campaign's. Read what an address names as `Public()`: being signed does not make a thing public."""

    link_key: str = field(repr=False)

    def of(self, shared: Shared) -> str:
        name = f"{shared.kind[0]}{shared.id}" + (f"e{shared.as_of}" if shared.as_of else "")
        signature = hmac.digest(self.link_key.encode(), name.encode(), "sha256")[:10]
        return f"{name}-{base64.b32encode(signature).decode().lower()}"

    def resolve(self, address: str) -> Shared:
        if found := _ADDRESS.fullmatch(address):
            shared = Shared(_KINDS[found[1]], int(found[2]), int(found[3]) if found[3] else None)
            if hmac.compare_digest(self.of(shared), address):
                return shared
        raise Missing("no_such_page")


def addresses_of(referee: Referee, campaign: str) -> Addresses:
    with referee.database.read() as transaction:
        try:
            head = referee.admit(transaction, Public(), campaign).rows.head()
        except Stranger:
            head = None
    if head is None:
        raise Missing("no_such_page")
    return Addresses(head.link_key)
