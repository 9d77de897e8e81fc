"""One update being answered: who sent it, where, and what goes back."""

from datetime import timedelta

from dicekeeper.app.callers import Public, Seated
from dicekeeper.app.chat_desk import Card, SeatLink
from dicekeeper.campaign.parsing import refusing_bad_fields
from dicekeeper.campaign.queries import Head, Overview, Understand
from dicekeeper.campaign.values import Value
from dicekeeper.campaign.views import CampaignHead, CampaignView, Understood
from dicekeeper.chat.outgoing import Draft, Mailer, Message, Setting, aside, chat_of
from dicekeeper.chat.platform import Line, Pressed, Said
from dicekeeper.rules.refusal import Stranger
from dicekeeper.text.language import Language, language_for

TYPING_TIME = timedelta(hours=1)


class Typing(Value):
    """A form's question that the account's next private message answers. `message` asks it."""

    draft: Draft
    answer: str
    until: int
    message: str | None


class Exchange:
    """`own` is the sender's language. `t` is the one spoken here, which in a linked group is the group's.

    A linked account keeps its language, whatever its messenger says.
    """

    def __init__(self, setting: Setting, incoming: Said | Pressed) -> None:
        self.setting = setting
        self.desk, self.referee = setting.desk, setting.desk.referee
        self.key, self.place, self.sender = incoming.key, incoming.place, incoming.sender
        self.pressed_on = incoming.message if isinstance(incoming, Pressed) else None
        self.mailer = Mailer(setting.limits, incoming.key)
        self.notice = ""
        self.group = (
            None if self.place.private else self.desk.group(chat=self.place.chat, topic=self.place.topic)
        )
        self.heads: dict[str, CampaignHead] = {}
        self.links = [link for link in self._links() if self._still_seated(link)]
        self.own = language_for(self.links[0].language if self.links else self.sender.language)
        self.t = Language(self.group.language) if self.group else self.own
        self.campaign = self.group.campaign if self.group else None

    def _links(self) -> list[SeatLink]:
        links = self.desk.seats(account=self.sender.account) if self.sender.account else []
        return sorted(links, key=lambda link: not link.chosen)

    def _still_seated(self, link: SeatLink) -> bool:
        try:
            self.heads[link.id] = self.referee.read(Seated(link.seat), link.campaign, Head())
        except Stranger:
            self.desk.unlink_seat(link)
        return link.id in self.heads

    @property
    def seat(self) -> SeatLink | None:
        """The seat that a command typed here is for."""
        if self.place.private:
            return next((link for link in self.links if link.chosen), None)
        return next(
            (link for link in self.links if self.group and link.campaign == self.group.campaign), None
        )

    @property
    def public_head(self) -> CampaignHead | None:
        return self.referee.read(Public(), self.group.campaign, Head()) if self.group else None

    @property
    def runs_the_group(self) -> bool:
        return any(
            self.group and one.campaign == self.group.campaign and self.heads[one.id].gm for one in self.links
        )

    def table(self, link: SeatLink) -> CampaignView:
        return self.referee.read(Seated(link.seat), link.campaign, Overview())

    def understand(self, link: SeatLink, line: str) -> Understood:
        with refusing_bad_fields():
            query = Understand(text=line)
        return self.referee.read(Seated(link.seat), link.campaign, query)

    def reply(self, message: Message | list[Line], *, in_place: bool = False) -> None:
        """Answer where the update came from. In a group, this must hold only what is public."""
        whole = message if isinstance(message, Message) else Message(message)
        self.mailer.post(
            self.place, whole, campaign=self.campaign, replaces=self.pressed_on if in_place else None
        )

    def confide(self, link: SeatLink, message: Message, *, in_place: bool = False) -> None:
        """Answer in the seat's private chat, wherever the update came from."""
        self.campaign = link.campaign
        if len(self.links) > 1:
            message.lines[:0] = aside(self.heads[link.id].name)
        replaces = self.pressed_on if in_place and self.place.private else None
        self.mailer.post(chat_of(link), message, campaign=link.campaign, link=link.id, replaces=replaces)

    def point_to_private(self) -> None:
        if self.place.private:
            return
        t = self.own if self.pressed_on else self.t
        if self.pressed_on:
            self.notice = t("Go on in your private chat with @{bot}.", bot=self.setting.bot.username)
        else:
            words = t("{name}, the answer is in our private chat.", name=self.sender.name)
            self.reply([Line(text=words, url=self.setting.bot.url)])

    def take_buttons_away(self, message: str | None) -> None:
        if message:
            self.mailer.post(self.place, Message([]), campaign=self.campaign, replaces=message)

    # A second tap can come before the first has changed the buttons

    @property
    def _shown_card(self) -> str:
        return f"shown:{self.place.chat}:{self.pressed_on}"

    def note_shown(self, draft: Draft) -> None:
        card = Card(self._shown_card, self.place.chat, draft.model_dump_json(), draft.campaign)
        self.mailer.mail.cards.append(card)

    def with_latest_ticks(self, draft: Draft) -> Draft:
        card = self.desk.card(self._shown_card, self.place.chat)
        latest = Draft.model_validate_json(card.body).answers if card else {}
        if draft.tick and draft.tick.question in latest:
            return draft.with_answers({draft.tick.question: latest[draft.tick.question]})
        return draft

    # A question that is answered by typing

    @property
    def _typing_card(self) -> str:
        return f"typing:{self.sender.account}"

    def await_typing(self, link: SeatLink, draft: Draft, answer: str) -> None:
        message = self.pressed_on if self.place.private else None
        awaited = Typing(draft=draft, answer=answer, until=self.desk.now(TYPING_TIME), message=message)
        body = awaited.model_dump_json()
        self.mailer.mail.cards.append(Card(self._typing_card, link.chat, body, link.campaign))

    def typing(self) -> Typing | None:
        card = self.desk.card(self._typing_card, self.place.chat)
        return Typing.model_validate_json(card.body) if card else None

    def stop_typing(self) -> None:
        self.mailer.mail.spent_cards.append(self._typing_card)
