"""Telling each linked chat what the journal has gained, wherever it was played.

Results reach a chat only this way, so a roll that was made is never lost, whenever the bot may crash.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby

from dicekeeper.app.callers import Caller, Public, Seated
from dicekeeper.app.chat_desk import GroupLink, SeatLink
from dicekeeper.app.sharing import Shared, addresses_of
from dicekeeper.campaign import facts as f
from dicekeeper.campaign.queries import JournalPage, OneMatter, Overview
from dicekeeper.campaign.views import CampaignView, EntryView, JournalView, MatterView, RollView, WaitView
from dicekeeper.chat import deadlines, news, steps
from dicekeeper.chat.forms import PAGE
from dicekeeper.chat.news import Run
from dicekeeper.chat.outgoing import (
    Button,
    Draft,
    Mailer,
    Message,
    Setting,
    aside,
    chat_of,
    plain,
    short_id,
)
from dicekeeper.chat.platform import Place
from dicekeeper.chat.prompts import move_key, prompts
from dicekeeper.rules.refusal import Missing, Stranger
from dicekeeper.text import paths
from dicekeeper.text.language import Language
from dicekeeper.text.matters import wait_sentence

ENTRIES_AT_ONCE = 100


class Feed:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._desk = setting.desk
        self._referee = setting.desk.referee
        self._addresses = cache(partial(addresses_of, self._referee))

    def catch_up(self, link_id: str) -> None:
        for link in self._desk.seats(id=link_id):
            try:
                self._tell_seat(link)
            except Stranger:  # The seat has been removed.
                self._desk.unlink_seat(link)
        if group := self._desk.group(id=link_id):
            self._tell_group(group)

    def _tell_group(self, group: GroupLink) -> None:
        t, place = Language(group.language), Place(group.chat, group.topic)
        table, page, cursor = self._read(Public(), group)
        cause = f"{group.campaign}:{group.chat}:{cursor}"
        mailer = Mailer(self._setting.limits, cause)
        for run in self._runs(Public(), table, page, [one for one in page.entries if news.remarkable(one)]):
            message = Message(news.tell(t, table.game, run, partial(self._address, table.id)))
            if run.matter and run.matter.last == page.matters[run.matter.id].last:
                message.lines += plain(*(wait_sentence(t, table.game, wait) for wait in run.matter.waits))
                message.groups = [
                    steps.public_buttons(t, run.matter, wait, steps.draft_for(wait, table.id, cause))
                    for wait in run.matter.waits[: 2 * PAGE]
                ]
            mailer.post(place, message, campaign=table.id, silent=run.awaits_pick)
        self._desk.tell(group, mailer.mail, cursor=cursor)

    def _tell_seat(self, link: SeatLink) -> None:
        t, caller, now = Language(link.language), Seated(link.seat), self._referee.world.now()
        table, page, cursor = self._read(caller, link)
        cause = f"{link.id}:{cursor}:{now}"
        mailer = Mailer(self._setting.limits, cause)
        heading = aside(table.name) if len(self._desk.seats(account=link.account)) > 1 else []

        def send(message: Message, *, silent: bool = False) -> None:
            message.lines[:0] = heading
            mailer.post(chat_of(link), message, campaign=table.id, link=link.id, silent=silent)

        told = set(link.told.split())
        mine = [wait for wait in table.board if wait.mine and not table.archived]
        fresh = [wait for wait in mine if move_key(wait) not in told and (link.asked or not link.muted)]
        has_group = self._desk.group(campaign=table.id) is not None
        wanted = [one for one in page.entries if _concerns(link, table, page, one, has_group=has_group)]
        for run in self._runs(caller, table, page, [one for one in wanted if not _in_prompt(one, fresh)]):
            lines = news.tell(t, table.game, run, partial(self._address, table.id))
            own = all(one.by and one.by.id == link.seat for one in run.entries)
            if run.matter and own:
                others = (wait for wait in run.matter.waits if not wait.mine)
                lines += aside("\n".join(wait_sentence(t, table.game, wait) for wait in others))
            send(Message(lines, [_reveal_button(t, table, run, cause)]), silent=own or run.awaits_pick)
        if page.more:  # Moves are offered once the story has caught up with them.
            self._desk.tell(link, mailer.mail, cursor=cursor)
            return
        for message in prompts(t, self._setting, table, fresh, cause):
            send(message)
        alarms = list(deadlines.alarms(table))
        past = [one for one in alarms if one.at <= now]
        rung = [one for one in past if one.key not in told and one.wait not in fresh and not link.muted]
        for message in deadlines.ring(t, self._setting, table, rung, now, cause):
            send(message)
        coming = [math.ceil(one.at.timestamp()) for one in alarms if one.at > now]
        self._desk.tell(
            link,
            mailer.mail,
            cursor=cursor,
            asked=False,
            told=" ".join([*map(move_key, mine), *(one.key for one in past)]),
            remind_at=min(coming, default=None),
        )

    def _read(self, caller: Caller, link: SeatLink | GroupLink) -> tuple[CampaignView, JournalView, int]:
        """The table, the entries that led up to it, and the cursor once they have been told."""
        table = self._referee.read(caller, link.campaign, Overview())
        unread = JournalPage(after=link.cursor, limit=ENTRIES_AT_ONCE)
        page = self._referee.read(caller, link.campaign, unread, as_of=table.last)
        return table, page, page.entries[-1].n if page.more else table.last

    def _runs(
        self, caller: Caller, table: CampaignView, page: JournalView, entries: Sequence[EntryView]
    ) -> Iterator[Run]:
        for number, grouped in groupby(entries, key=lambda entry: entry.matter):
            run, matter = list(grouped), page.matters.get(number or 0)
            if matter and matter.last > run[-1].n:
                try:
                    matter = self._referee.read(caller, table.id, OneMatter(id=matter.id), as_of=run[-1].n)
                except Missing:  # It was hidden then. The entry that reveals it will show it whole.
                    continue
            yield Run(run, matter)

    def _address(self, campaign: str, matter: MatterView, roll: RollView) -> str | None:
        if matter.visibility != "public" or not self._setting.public_url:
            return self._setting.url(paths.roll(campaign, roll.n))
        return self._setting.url(paths.shared(campaign, self._addresses(campaign).of(Shared("roll", roll.n))))


def _concerns(
    link: SeatLink, table: CampaignView, page: JournalView, entry: EntryView, *, has_group: bool
) -> bool:
    """Whether a seat's private chat is told of an entry."""
    if not news.remarkable(entry):
        return False
    if entry.by and entry.by.id == link.seat:
        return link.asked or (entry.hidden and entry.matter is not None)
    if entry.hidden:
        return True
    if link.muted:
        return False
    own = {one.id for one in table.characters if one.mine}
    if matter := page.matters.get(entry.matter or 0):
        people = (*matter.sides, matter.opponent, matter.caster)
        if has_group and matter.kind == "request" and isinstance(entry.fact, f.Rolled):
            people = (entry.fact.character,)  # Those who were asked together do not roll against each other.
        return (table.gm and not has_group) or any(one and one.id in own for one in people)
    return isinstance(entry.fact, f.AboutCharacter) and entry.fact.character.id in own


def _in_prompt(entry: EntryView, fresh: Sequence[WaitView]) -> bool:
    """A “your move” message already says what was opened, and shows the dice to pick from."""
    opens = isinstance(entry.fact, f.Opening | f.TermsSet) and not isinstance(entry.fact, f.Throw)
    return any(
        (opens and entry.matter == wait.matter) or (wait.step == "pick" and entry.n == wait.roll)
        for wait in fresh
    )


def _reveal_button(t: Language, table: CampaignView, run: Run, cause: str) -> list[Button]:
    matter = run.matter
    if not (table.gm and matter and matter.visibility == "gm" and matter.rolls):
        return []
    draft = Draft(form="reveal", id=short_id(cause, matter.id), campaign=table.id, seat=None, about=matter.id)
    return [Button(t("Show to everyone") + "…", draft)]
