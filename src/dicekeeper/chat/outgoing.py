"""Messages with buttons, and how they become stored letters.

A button carries only a card's id and its own number. What it means is on the card, which never changes: a
press does exactly what its label said, and a client can invent nothing.
"""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from dicekeeper.app.chat_desk import Card, Desk, Letter, Mail, SeatLink
from dicekeeper.campaign.values import Value
from dicekeeper.chat.fitting import clip, fit
from dicekeeper.chat.platform import Identity, Key, Limits, Line, Place, Post
from dicekeeper.text.language import Language

LONGEST_LABEL = 60
ROW_WIDTH = 34  # In letters, on a narrow phone.
KEYS_IN_ROW = 5


@dataclass(frozen=True)
class Setting:
    desk: Desk
    limits: Limits
    bot: Identity
    public_url: str | None

    def url(self, path: str) -> str | None:
        return self.public_url + path if self.public_url else None

    def on_the_web(self, t: Language, path: str) -> list[Line]:
        return aside(t("Open on the web"), self.url(path)) if self.public_url else []


class Tick(Value):
    """One option of a question being ticked, or unticked."""

    question: str
    option: int | str
    on: bool


class Draft(Value):
    """A form with its answers so far. All drafts with one `id` make at most one command between them.

    It belongs to `seat`, or with none to any GM. `about` is the matter, and `wait` the step, that it answers.
    `tick` has yet to be applied to the answers.
    """

    kind: Literal["draft"] = "draft"
    form: str
    id: str
    campaign: str
    seat: int | None
    about: int | None = None
    wait: str = ""
    typed: str = ""
    answers: dict[str, Any] = Field(default_factory=dict)
    tick: Tick | None = None

    def with_answers(self, answers: dict[str, Any]) -> "Draft":
        return self.model_copy(update={"answers": self.answers | answers})


class LoosePick(Value):
    """A pick from a roll that is in no campaign. `lines` are the roll as it will then read."""

    kind: Literal["loose_pick"] = "loose_pick"
    account: str
    lines: tuple[Line, ...]


class Tap(Value):
    """A choice about the presser's own link or a chat's language, or giving up a form."""

    kind: Literal["choose", "unlink", "drop", "speak"]
    link: str | None = None
    language: str = ""


Action = Draft | LoosePick | Tap
ACTIONS: TypeAdapter[list[Action]] = TypeAdapter(list[Annotated[Action, Field(discriminator="kind")]])


@dataclass(frozen=True)
class Button:
    label: str
    action: Action


@dataclass
class Message:
    """Each of `groups` starts a new row of buttons."""

    lines: list[Line]
    groups: Sequence[Sequence[Button]] = field(default_factory=list)


def plain(*texts: str) -> list[Line]:
    return [Line(text=text) for text in texts if text]


def strong(text: str) -> list[Line]:
    return [Line(text=text, style="strong")] if text else []


def aside(text: str, url: str | None = None) -> list[Line]:
    return [Line(text=text, style="aside", url=url)] if text else []


def short_id(*parts: object) -> str:
    return base64.b32encode(hashlib.sha256(repr(parts).encode()).digest()[:15]).decode().lower()


def chat_of(link: SeatLink) -> Place:
    return Place(link.chat, private=True)


class Mailer:
    """Collects what one cause sends. Nothing leaves until its `mail` has been stored."""

    def __init__(self, limits: Limits, cause: str) -> None:
        self._limits = limits
        self._cause = cause
        self.mail = Mail()

    def post(
        self,
        place: Place,
        message: Message,
        *,
        campaign: str | None = None,
        link: str | None = None,
        replaces: str | None = None,
        silent: bool = False,
    ) -> None:
        keys = self._keys(place, message.groups, campaign)
        parts = fit(message.lines, self._limits) or [()]
        for number, lines in enumerate(parts, 1):
            post = Post(
                lines=lines,
                keys=keys if number == len(parts) else (),
                replaces=replaces if number == 1 else None,
                in_group=not place.private,
                silent=silent,
            )
            self.mail.letters.append(Letter(place.chat, place.topic, post.model_dump_json(), campaign, link))

    def _keys(
        self, place: Place, groups: Sequence[Sequence[Button]], campaign: str | None
    ) -> tuple[tuple[Key, ...], ...]:
        card = short_id(self._cause, len(self.mail.cards))
        actions: list[Action] = []
        rows: list[tuple[Key, ...]] = []
        for group in groups:
            keys = [
                Key(label=clip(" ".join(one.label.split()), LONGEST_LABEL), data=f"{card}:{number}")
                for number, one in enumerate(group, len(actions))
            ]
            actions += [one.action for one in group]
            rows += _rows(keys)
        if actions:
            self.mail.cards.append(Card(card, place.chat, ACTIONS.dump_json(actions).decode(), campaign))
        return tuple(rows)


def _rows(keys: Sequence[Key]) -> Iterable[tuple[Key, ...]]:
    """Buttons share a row equally, so the longest label decides how many fit."""
    longest = max((len(key.label) for key in keys), default=1)
    width = max(1, min(KEYS_IN_ROW, ROW_WIDTH // (longest + 1)))
    return (tuple(keys[start : start + width]) for start in range(0, len(keys), width))
