"""Rolls that need no campaign."""

from dicekeeper.app.chat_desk import Card
from dicekeeper.chat.exchange import Exchange
from dicekeeper.chat.outgoing import Button, LoosePick, Message, aside, plain, strong
from dicekeeper.chat.platform import Line
from dicekeeper.chat.steps import pick_name
from dicekeeper.rules.dice import check_faces
from dicekeeper.rules.knights import Pick, PoolRoll
from dicekeeper.rules.minions import CheckRoll
from dicekeeper.rules.notation import Check, Pool, parse_pool, parse_roll
from dicekeeper.rules.refusal import Conflict, Forbidden, Malformed, Refusal
from dicekeeper.text import typed
from dicekeeper.text.language import Language


def roll(exchange: Exchange, line: str, *, as_pool: bool) -> None:
    """The faces exist only in the reply, which is stored with the update's key before anyone sees it."""
    if not line:
        raise Malformed("chat_needs_dice")
    t, asked = exchange.t, parse_pool(line) if as_pool else parse_roll(line)
    sizes = asked.sizes if isinstance(asked, Pool) else (asked.size,)
    given = asked.faces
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
    label = pick_name(t, pick)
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


def is_bare_dice(text: str) -> bool:
    """Dice and nothing else, which is no ordinary talk."""
    try:
        return any(map(str.isalpha, text)) and not parse_roll(text).note
    except Refusal:
        return False
