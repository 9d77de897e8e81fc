"""The JSON API as a program uses it, and the list of all that the app answers."""

import itertools

from fastapi.routing import iter_route_contexts

from tests.support.web import Reader


class Program(Reader):
    """With a player, `at` is the address of their campaign and every call carries their token."""

    def __init__(self, app, player=None, language="en"):
        super().__init__(app, language=language)
        self.keys = itertools.count()
        if player:
            self.use(player.table.id, player.token)

    def use(self, campaign, token):
        self.at = f"/api/campaigns/{campaign}"
        self.headers.update(bearing(token))
        return self

    def act(self, command, key=None):
        headers = {"Idempotency-Key": key or f"call-{next(self.keys)}"}
        return self.post(f"{self.at}/actions", json=command, headers=headers)


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def routes_of(app):
    """Each as "GET /c/{campaign}/board". Whatever is mounted counts as one GET."""
    return {
        f"{method} {route.path_format}"
        for route in iter_route_contexts(app.routes)
        for method in (getattr(route, "methods", None) or {"GET"}) - {"HEAD"}
    }
