"""Whatever goes wrong, as a page or as JSON, in the reader's language."""

import json
import re

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from dicekeeper.campaign.parsing import refusal_for
from dicekeeper.rules.refusal import Malformed, Missing, Refusal, Stranger
from dicekeeper.text import paths
from dicekeeper.text.refusals import explain
from dicekeeper.web import cookies
from dicekeeper.web.api.calls import language_of
from dicekeeper.web.statuses import headers_of, status_of
from dicekeeper.web.visit import Visit

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def install(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    def refused(request: Request, refusal: Refusal) -> Response:
        return answer_refusal(request, refusal)

    @app.exception_handler(RequestValidationError)
    def bad_parameter(request: Request, error: RequestValidationError) -> Response:
        errors = list(error.errors())
        in_path = errors[0]["loc"][0] == "path"
        return answer_refusal(request, Missing("no_such_page") if in_path else refusal_for(errors))

    @app.exception_handler(HTTPException)
    def not_routed(request: Request, error: HTTPException) -> Response:
        refusal = Malformed("wrong_method") if error.status_code == 405 else Missing("no_such_page")
        response = answer_refusal(request, refusal)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(ClientDisconnect)
    def gone(_request: Request, _error: ClientDisconnect) -> Response:
        return Response(status_code=400)


def answer_refusal(request: Request, refusal: Refusal) -> Response:
    if request.scope["path"].startswith("/api/"):
        message = explain(language_of(request), refusal)
        error = {"code": refusal.code, "message": message, "values": refusal.values}
        body = _HALF_CHARACTER.sub("\ufffd", json.dumps({"error": error}, ensure_ascii=False))
        return Response(body, status_of(refusal), headers_of(refusal), "application/json")
    visit = Visit(request).refused(refusal)
    if isinstance(refusal, Stranger):
        return visit.page("entrance/way_in.html", back=visit.address)
    held = (one for one in cookies.seats_held(request) if visit.address.startswith(paths.campaign(one)))
    return visit.page("refused.html", campaign_id=next(held, None))
