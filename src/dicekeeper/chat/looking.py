"""Sheets and the board."""

from collections.abc import Sequence
from functools import partial

from dicekeeper.app.callers import Public
from dicekeeper.app.chat_desk import SeatLink
from dicekeeper.campaign import names
from dicekeeper.campaign.queries import Overview
from dicekeeper.campaign.views import CampaignView, CharacterView
from dicekeeper.chat.exchange import Exchange
from dicekeeper.chat.outgoing import Message, aside, plain, strong
from dicekeeper.chat.platform import Line
from dicekeeper.rules.notation import MAX_LINE
from dicekeeper.rules.refusal import Missing, TooMuch
from dicekeeper.text import matters, paths, posts, words
from dicekeeper.text.language import Language

MOST_SHEETS = 5


def show_group(exchange: Exchange, what: str, typed: str) -> None:
    """Whoever asks, the GM included, a group is shown the public view."""
    assert exchange.group
    t, table = exchange.t, exchange.referee.read(Public(), exchange.group.campaign, Overview())
    if what == "board":
        exchange.reply(_lines(posts.status_post(t, table, "")))
        return
    seat = exchange.seat
    own = [one for one in table.characters if seat and one.owner and one.owner.id == seat.seat]
    for character in _meant(table, typed, own):
        exchange.reply(_lines(posts.sheet_post(t, character, "")))


def show_seat(exchange: Exchange, link: SeatLink, what: str, typed: str) -> None:
    t, table = exchange.own, exchange.table(link)

    on_the_web = partial(exchange.setting.on_the_web, t)

    if what == "board":
        lines = _lines(posts.status_post(t, table, "")) + _hidden_waits(t, table)
        exchange.confide(link, Message(lines + on_the_web(paths.campaign(table.id))))
        return
    for character in _meant(table, typed, [one for one in table.characters if one.mine]):
        lines = _lines(posts.sheet_post(t, character, "")) + _secrets(t, character)
        exchange.confide(link, Message(lines + on_the_web(paths.character(table.id, character.id))))


def _meant(table: CampaignView, typed: str, own: Sequence[CharacterView]) -> list[CharacterView]:
    if len(typed) > MAX_LINE:
        raise TooMuch("notation_line_too_long", limit=MAX_LINE)
    if typed:
        everyone = {one.id: one for one in table.characters}
        return [everyone[names.match(typed, {n: one.name for n, one in everyone.items()})]]
    in_play = [one for one in own if not one.retired]
    if not 0 < len(in_play) <= MOST_SHEETS:
        raise Missing("chat_whose_sheet")
    return in_play


def _lines(post: posts.Post) -> list[Line]:
    styles = {"strong": strong, "aside": aside}
    return strong(post.title) + [
        line for one in post.lines for line in styles.get(one.style, plain)(one.text)
    ]


def _hidden_waits(t: Language, table: CampaignView) -> list[Line]:
    titles = {one.id: matters.matter_title(t, one) + ". " for one in table.open}
    waits = [
        titles.get(wait.matter or 0, "") + matters.wait_sentence(t, table.game, wait)
        for wait in table.board
        if wait.hidden
    ]
    return strong(t("Apart from that, in secret")) + plain(*waits) if waits else []


def _secrets(t: Language, character: CharacterView) -> list[Line]:
    known = {one.id: one for one in (*character.secrets, *character.knows) if not one.revealed}
    return plain(
        *(
            t(
                "A secret about {name}: {text} {die}.",
                name=one.subject.name,
                text=words.quoted(t, one.text),
                die=words.die(one.die),
            )
            for one in known.values()
        )
    )
