"""One request for a page: who is reading, in what language, and what they sent."""

import hmac
import re
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.datastructures import FormData

from dicekeeper.app.referee import Referee
from dicekeeper.app.settings import HostSettings
from dicekeeper.rules.refusal import Forbidden, Refusal
from dicekeeper.text.language import Language, language_for
from dicekeeper.text.refusals import explain
from dicekeeper.web import cookies
from dicekeeper.web.forms import Form
from dicekeeper.web.statuses import status_of
from dicekeeper.web.templating import render

MOST_FIELDS = 5000


def language_of(request: Request) -> Language:
    return language_for(request.cookies.get(cookies.LANGUAGE) or request.headers.get("accept-language"))


@dataclass
class Visit:
    request: Request
    sent: FormData | None = None
    error: str = ""
    status: int = 200
    error_shown: bool = False
    _cookies: dict[str, str | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.referee: Referee = self.request.app.state.referee
        self.settings: HostSettings = self.request.app.state.settings
        self.t = language_of(self.request)
        # Every form on the page carries this key, so a form that is sent twice acts once.
        self.page_key = secrets.token_hex(16)
        self.guard = self.request.cookies.get(cookies.FORM_GUARD, "")
        if not re.fullmatch("[0-9a-f]{32}", self.guard):
            self.guard = secrets.token_hex(16)
            self.remember(cookies.FORM_GUARD, self.guard)

    # What came in

    def typed(self, name: str) -> str:
        """One field of the form that was sent."""
        value = self.sent.get(name) if self.sent else None
        return value if isinstance(value, str) else ""

    @property
    def request_key(self) -> str:
        return f"{self.typed('_key')}:{self.typed('_form')}"

    def check_guard(self) -> None:
        """Refuse a form that some other site made the browser send."""
        own_site = self.request.headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        if not (own_site and hmac.compare_digest(self.typed("_guard").encode(), self.guard.encode())):
            raise Forbidden("foreign_form")

    # What goes out

    def refused(self, refusal: Refusal) -> Self:
        """The next page will say why, with the form still filled in."""
        self.error, self.status = explain(self.t, refusal), status_of(refusal)
        return self

    def form(self, form_id: str) -> Form:
        if self.sent is None or self.typed("_form") != form_id:
            return Form(form_id)
        self.error_shown = True
        return Form(form_id, self.sent, self.error)

    def was_sent(self, *form_ids: str) -> bool:
        return self.typed("_form") in form_ids

    def url(self, path: str) -> str:
        """An address to hand to other people."""
        return (self.settings.public_url or str(self.request.base_url).rstrip("/")) + path

    def remember(self, cookie: str, value: str | None) -> None:
        """Set a cookie on the response, or with None remove it."""
        self._cookies[cookie] = value

    def page(self, template: str, **context: Any) -> Response:
        return self._finish(HTMLResponse(render(self.t, template, visit=self, **context), self.status))

    def go(self, path: str) -> Response:
        return self._finish(RedirectResponse(path, 303))

    def _finish(self, response: Response) -> Response:
        secure = self.request.url.scheme == "https"
        for name, value in self._cookies.items():
            life = cookies.LIFE_SECONDS if value else 0
            response.set_cookie(name, value or "", life, httponly=True, secure=secure, samesite="lax")
        return response


async def _visit(request: Request) -> AsyncIterator[Visit]:
    if request.method != "POST":
        yield Visit(request)
        return
    async with request.form(max_files=0, max_fields=MOST_FIELDS) as sent:
        visit = Visit(request, sent)
        visit.check_guard()
        yield visit


Visiting = Annotated[Visit, Depends(_visit)]
