"""Opening a matter; its page, where it is played; and a roll's page, with its proof and corrections."""

from functools import partial
from typing import Literal

from fastapi import APIRouter, Response

from dicekeeper.campaign import advice, queries
from dicekeeper.rules.refusal import Forbidden, Missing
from dicekeeper.web import advising
from dicekeeper.web.snippets import earlier_receipts, matter_snippets, snippet_for
from dicekeeper.web.table import GET_OR_POST, AtTable, EntryNumber

router = APIRouter(prefix="/c/{campaign}")

Opener = Literal["gm", "seat"]
# Each has a form in `templates/new/`.
OPENINGS: dict[str, dict[str, Opener]] = {
    "knights": {"action": "gm", "pairing": "gm", "proposal": "seat", "challenge": "seat"},
    "minions": {
        "request": "gm",
        "event": "gm",
        "world": "gm",
        "squad": "gm",
        "contest": "seat",
        "chaos": "seat",
    },
}


@router.api_route("/m/{n}", methods=GET_OR_POST)
def matter_page(table: AtTable, n: EntryNumber) -> Response:
    if onward := table.act_on_form():
        return onward
    campaign = table.campaign
    matter = table.read(queries.OneMatter(id=n))
    return table.page(
        "play/matter.html",
        matter=matter,
        snippets=matter_snippets(table, n),
        advise_pool=partial(advice.pool_advice, campaign, matter),
        advise_picks=partial(advising.pick_advice, campaign, matter),
    )


@router.api_route("/r/{n}", methods=GET_OR_POST)
def roll_page(table: AtTable, n: EntryNumber) -> Response:
    if onward := table.act_on_form():
        return onward
    shown = table.read(queries.OneRoll(n=n))
    correcting = table.campaign.gm and not shown.roll.void and not table.campaign.archived
    return table.page(
        "play/roll.html",
        matter=shown.matter,
        roll=shown.roll,
        snippet=snippet_for(table, "roll", n),
        earlier=earlier_receipts(table.read, shown.roll),
        correcting=correcting,
        later=table.read(queries.Dependents(roll=n)) if correcting else None,
        forgotten=table.read(queries.ForgottenTraits(roll=n)) if correcting else (),
    )


@router.api_route("/new/{what}", methods=GET_OR_POST)
def opening_page(table: AtTable, what: str) -> Response:
    if onward := table.act_on_form():
        return onward
    campaign = table.campaign
    opener = OPENINGS[campaign.game].get(what)
    if opener is None:
        raise Missing("no_such_page")
    if opener == "gm":
        table.check_gm()
    if campaign.me is None:
        raise Forbidden("spectator")
    recent = (
        table.read(queries.JournalPage(latest=True, limit=30)).matters if what in ("world", "squad") else {}
    )
    return table.page(f"new/{what}.html", recent=list(recent.values())[::-1])
