"""What a forum's readers can open with no seat: one public thing's page, or its picture."""

import threading

from fastapi import APIRouter, Request, Response

from dicekeeper.campaign.views import RollInMatter
from dicekeeper.rules.refusal import Missing
from dicekeeper.text import cards, paths
from dicekeeper.text.language import LANGUAGES, Language
from dicekeeper.web import cookies
from dicekeeper.web.snippets import Sharer
from dicekeeper.web.visit import Visiting

router = APIRouter(prefix="/p/{campaign}")

# A busy forum page asks for many cards at once, and drawing them must not crowd out play.
_DRAWING = threading.BoundedSemaphore(2)


@router.get("/{address}.{language}.png")
def card(request: Request, campaign: str, address: str, language: str) -> Response:
    sharer = Sharer(request.app.state.referee, campaign, Language(language), str)
    shared = sharer.addresses.resolve(address)
    if shared.as_of is None or language not in LANGUAGES:
        raise Missing("no_such_page")
    with _DRAWING:
        view = sharer.read(shared)
        if isinstance(view, RollInMatter):
            picture = cards.roll_card(sharer.t, view, shared.as_of)
        else:
            picture = cards.post_card(sharer.t, sharer.post(view, ""), shared.as_of)
    return Response(
        picture, media_type="image/png", headers={"Cache-Control": "public, max-age=31536000, immutable"}
    )


@router.get("/{address}")
def shared_page(visit: Visiting, campaign: str, address: str) -> Response:
    sharer = Sharer(visit.referee, campaign, visit.t, visit.url)
    shared = sharer.addresses.resolve(address)
    view = sharer.read(shared)
    if shared.kind == "matter" and campaign in cookies.seats_held(visit.request):
        return visit.go(paths.matter(campaign, shared.id))
    inside = {
        "roll": paths.roll(campaign, shared.id),
        "matter": paths.matter(campaign, shared.id),
        "character": paths.character(campaign, shared.id),
        "status": paths.campaign(campaign),
    }
    return visit.page(
        "public/roll.html" if shared.kind == "roll" else "public/post.html",
        shared=shared,
        view=view,
        post=sharer.post(view, ""),
        snippet=sharer.snippet(shared, view),
        inside=inside[shared.kind],
    )
