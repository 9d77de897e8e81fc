"""Refusals as responses."""

from fastapi import FastAPI, Request, Response

from dicekeeper.rules.refusal import Refusal
from dicekeeper.web.visit import Visit


def install(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    def refused(request: Request, refusal: Refusal) -> Response:
        return Visit(request).refused(refusal).page("refused.html")
