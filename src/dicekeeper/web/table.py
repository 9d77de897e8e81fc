"""A visit to one campaign, by the seat that this browser holds in it."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Path, Response

from dicekeeper.app.callers import Bearer
from dicekeeper.campaign import limits
from dicekeeper.campaign.facts import OnRoll, Throw
from dicekeeper.campaign.parsing import parse_command
from dicekeeper.campaign.queries import Overview, Query
from dicekeeper.campaign.views import CampaignView, Outcome
from dicekeeper.rules.refusal import Forbidden, Refusal, Stranger
from dicekeeper.text import paths
from dicekeeper.web import cookies
from dicekeeper.web.forms import fields_of
from dicekeeper.web.visit import Visit, Visiting

View = TypeVar("View")
EntryNumber = Annotated[int, Path(ge=1, le=limits.ENTRY_NUMBER)]
GET_OR_POST = ["GET", "POST"]


class Table:
    def __init__(self, visit: Visit, campaign: str) -> None:
        self.visit = visit
        self.id = campaign
        self.caller = Bearer(cookies.seats_held(visit.request).get(campaign, ""))

    @cached_property
    def campaign(self) -> CampaignView:
        return self.read(Overview())

    def read(self, query: Query[View]) -> View:
        return self.visit.referee.read(self.caller, self.id, query)

    def check_gm(self) -> None:
        """For pages that hold nothing but the GM's forms."""
        if not self.campaign.gm:
            raise Forbidden("gm_only")

    def page(self, template: str, **context: Any) -> Response:
        campaign = self.campaign
        self.visit.remember(cookies.seat_cookie(self.id), self.caller.token)
        return self.visit.page(template, campaign=campaign, here=paths.campaign(self.id), **context)

    def act_on_form(
        self,
        *,
        then: Callable[[Outcome], str] | None = None,
        fields: Callable[[], dict[str, Any]] | None = None,
    ) -> Response | None:
        """Carry out the command in the form that was sent, and give the way onward.

        With no form, or after a refusal, it gives None: the page is to be shown, and will say what was wrong.
        """
        visit = self.visit
        if visit.sent is None:
            return None
        try:
            command = parse_command(fields() if fields else fields_of(visit.sent))
            outcome = visit.referee.act(self.caller, self.id, command, visit.request_key)
        except Stranger:
            raise
        except Refusal as refusal:
            visit.refused(refusal)
            return None
        return visit.go((then or self._onward)(outcome))

    def same_page(self, _outcome: Outcome) -> str:
        return self.visit.request.url.path

    def _onward(self, outcome: Outcome) -> str:
        if outcome.matter is None:
            return self.same_page(outcome)
        throw = next((entry.n for entry in outcome.entries if isinstance(entry.fact, Throw)), None)
        roll = next((entry.fact.roll for entry in outcome.entries if isinstance(entry.fact, OnRoll)), throw)
        page = paths.matter(self.id, outcome.matter)
        # `proof.js` checks the throw that the address names.
        return page + (f"?rolled={throw}" if throw else "") + (f"#roll-{roll}" if roll else "")


async def _table(visit: Visiting, campaign: str) -> Table:
    return Table(visit, campaign)


AtTable = Annotated[Table, Depends(_table)]
