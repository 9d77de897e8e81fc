"""The HTTP status of each kind of refusal."""

from dicekeeper.rules.refusal import Conflict, Forbidden, Missing, Refusal, Stranger, Unavailable

_STATUSES: dict[type[Refusal], int] = {
    Stranger: 401,
    Forbidden: 403,
    Missing: 404,
    Conflict: 409,
    Unavailable: 503,
}


def status_of(refusal: Refusal) -> int:
    return _STATUSES.get(type(refusal), 422)
