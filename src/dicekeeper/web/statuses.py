"""The HTTP status of each kind of refusal."""

from dicekeeper.rules.refusal import Conflict, Forbidden, Missing, Refusal, Stranger, Unavailable

_STATUSES: dict[type[Refusal], int] = {
    Stranger: 401,
    Forbidden: 403,
    Missing: 404,
    Conflict: 409,
    Unavailable: 503,
}
_OF_HTTP_ITSELF = {
    "not_json": 400,
    "broken_json": 400,
    "wrong_method": 405,
    "body_too_large": 413,
    "too_many_fields": 413,
    "too_often": 429,
    "server_fault": 500,
}


def status_of(refusal: Refusal) -> int:
    return _OF_HTTP_ITSELF.get(refusal.code) or _STATUSES.get(type(refusal), 422)


def headers_of(refusal: Refusal) -> dict[str, str]:
    if refusal.code == "too_often":
        return {"Retry-After": str(refusal.values["seconds"])}
    if status_of(refusal) == 503:
        return {"Retry-After": "5"}
    return {"WWW-Authenticate": "Bearer"} if isinstance(refusal, Stranger) else {}
