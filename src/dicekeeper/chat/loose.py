"""Rolls and odds that need no campaign."""

import re

from dicekeeper.app.chat_desk import Card
from dicekeeper.chat.exchange import Exchange
from dicekeeper.chat.outgoing import Button, LoosePick, Message, aside, plain, strong
from dicekeeper.chat.platform import Line
from dicekeeper.odds import check_odds, pool_odds
from dicekeeper.rules.dice import check_faces
from dicekeeper.rules.knights import Pick, PoolRoll
from dicekeeper.rules.minions import CheckRoll
from dicekeeper.rules.notation import Check, Pool, parse_pool, parse_roll
from dicekeeper.rules.refusal import Conflict, Forbidden, Illegal, Malformed
from dicekeeper.text import odds as charts
from dicekeeper.text import typed
from dicekeeper.text.language import Language
from dicekeeper.text.words import die

_AGAINST_DICE = re.compile(
    r"\s(?:против|against|versus|vs\.?)\s+(?=.*?(?<![^\W\d_])[dkдк]\s?\d)", re.I | re.S
)


def roll(exchange: Exchange, line: str, *, as_pool: bool) -> None:
    """The faces exist only in the reply, which is stored with the update's key before anyone sees it."""
    if not line:
        raise Malformed("chat_needs_dice")
    t, asked = exchange.t, parse_pool(line) if as_pool else parse_roll(line)
    sizes = asked.sizes if isinstance(asked, Pool) else (asked.size,)
    given = _faces_of(asked)
    world = exchange.referee.world
    faces = given or world.derive_faces(world.random_bytes(32).hex(), world.random_bytes(16).hex(), sizes)
    check_faces(sizes, faces)
    who = "" if exchange.place.private else exchange.sender.name
    lines = plain(who, *typed.echo(t, asked), typed.fallen(t, sizes, faces))
    footer = aside(t("faces typed in by hand") if given else "") + aside(
        t("This roll is in no campaign's journal.")
    )
    if isinstance(asked, Check):
        total = typed.check_total(t, CheckRoll(asked.size, faces[0], asked.bonus), asked.difficulty)
        exchange.reply(lines + strong(total) + footer)
    else:
        exchange.reply(_pool(exchange, PoolRoll(sizes, faces), asked.difficulty, lines, footer))


def _pool(
    exchange: Exchange, pool: PoolRoll, difficulty: int | None, lines: list[Line], footer: list[Line]
) -> Message:
    t, account, picks = exchange.t, exchange.sender.account, pool.best_picks()
    described = [one.strip() for one in typed.best_picks(t, pool, difficulty)]
    *dropped, heading = described[: -len(picks)]
    results = described[-len(picks) :]
    lines = lines + plain(*dropped)
    message = Message(lines + plain(heading) + [line for one in results for line in strong(one)] + footer)
    if account and len(picks) > 1:
        outcomes = [lines + strong(t("Picked: {pick}", pick=one)) + footer for one in results]
        message.groups = [
            [Button(_label(t, one, difficulty), LoosePick(account=account, lines=tuple(outcome)))]
            for one, outcome in zip(picks, outcomes, strict=True)
        ]
    return message


def _label(t: Language, pick: Pick, difficulty: int | None) -> str:
    label = t("{total}, effect {die}", total=pick.total, die=die(pick.effect))
    return label if difficulty is None else f"{label} — {typed.verdict(t, pick.total, difficulty)}"


def pick(exchange: Exchange, card: Card, chosen: LoosePick) -> None:
    """The first pick stands."""
    if chosen.account != exchange.sender.account:
        raise Forbidden("chat_not_your_button")
    mark = f"picked:{card.id}"
    if earlier := exchange.desk.card(mark, card.chat):
        raise Conflict("chat_since_then", what=earlier.body)
    result = next(line.text for line in chosen.lines if line.style == "strong")
    exchange.mailer.mail.cards.append(Card(mark, card.chat, result, card.campaign))
    exchange.reply(list(chosen.lines), in_place=True)


def odds(exchange: Exchange, line: str) -> None:
    if not line:
        raise Malformed("chat_odds_need_dice")
    t, sides = exchange.t, _AGAINST_DICE.split(line, maxsplit=1)
    asked = [parse_roll(side) for side in sides]
    if any(map(_faces_of, asked)):
        raise Illegal("odds_already_rolled")
    if len(asked) == 2 and any(one.difficulty is not None for one in asked):
        raise Illegal("chat_odds_one_question")
    match asked:
        case [Pool() as own]:
            chart = charts.pool_chart(t, pool_odds(own.sizes), own.difficulty)
        case [Check() as one]:
            chart = charts.check_chart(t, check_odds(one.size, one.bonus), one.difficulty)
        case [Check() as one, Check() as other]:
            first, second = check_odds(one.size, one.bonus), check_odds(other.size, other.bonus)
            chart = charts.contest_chart(t, first, second, "draw")
        case _:
            ours, theirs = (parse_pool(side).sizes for side in sides)
            chart = charts.opposed_chart(t, pool_odds(ours), theirs)
    rows = (f"{label}: {charts.percent(t, chances[0])}" for label, chances in chart.rows)
    notes = (
        chart.notes[:1] if chart.columns else chart.notes
    )  # The rest explains columns, which a chat lacks.
    noted = [t("Note: {note}", note=one.note) for one in asked if one.note]
    exchange.reply(strong(chart.title) + plain(*noted, "\n".join(rows)) + aside(" ".join(notes)))


def _faces_of(asked: Pool | Check) -> tuple[int, ...] | None:
    if isinstance(asked, Pool):
        return asked.faces
    return None if asked.face is None else (asked.face,)
