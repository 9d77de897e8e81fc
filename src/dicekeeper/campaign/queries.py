"""What a viewer may ask. Each query names the view that answers it."""

from typing import Annotated, Generic, TypeVar

from pydantic import Field

from dicekeeper.campaign import limits, views
from dicekeeper.campaign.journal import EntryKind
from dicekeeper.campaign.values import Id, Line, Note, Place, Value

View = TypeVar("View")


class Query(Value, Generic[View]):
    pass


class Head(Query[views.CampaignHead]):
    """The cheapest question: who am I here, and has anything happened?"""


class Overview(Query[views.CampaignView]):
    """The table, the characters, the open matters, and who waits for whom."""


class OneCharacter(Query[views.CharacterView]):
    id: Id


class OneMatter(Query[views.MatterView]):
    id: Id


class OneRoll(Query[views.RollInMatter]):
    n: Id


class JournalPage(Query[views.JournalView]):
    """The first entries between `after` and `before` that pass the filters, or with `latest` the last."""

    after: Place = 0
    before: Id | None = None
    limit: Annotated[int, Field(ge=1, le=limits.JOURNAL_PAGE)] = 100
    latest: bool = False
    matter: Id | None = None
    scene: Id | None = None
    character: Id | None = None
    kind: EntryKind | None = None
    search: Line = ""


class Dependents(Query[views.LaterPlay]):
    """For the GM, before a roll is voided."""

    roll: Id


class ForgottenTraits(Query[tuple[views.TraitOption, ...]]):
    """For the GM: what could still be added to a pool."""

    roll: Id


class CheckReceipt(Query[views.ReceiptView]):
    code: str


class Luck(Query[views.Tallies]):
    pass


class Understand(Query[views.Understood]):
    """What would this line in the roll box roll? With `matter`, it must answer that one."""

    text: Note
    matter: Id | None = None
