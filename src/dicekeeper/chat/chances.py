"""The odds of typed dice, or of a roll from a seat's sheet."""

import re

from dicekeeper.app.chat_desk import SeatLink
from dicekeeper.campaign.views import PoolOffer
from dicekeeper.chat.exchange import Exchange
from dicekeeper.chat.outgoing import Message, aside, plain, strong
from dicekeeper.chat.platform import Line
from dicekeeper.odds import check_odds, pool_odds
from dicekeeper.odds.asking import unrolled
from dicekeeper.rules.notation import Check, Pool, parse_pool, parse_roll
from dicekeeper.rules.refusal import Illegal, Malformed
from dicekeeper.text import odds as charts
from dicekeeper.text.language import Language

_AGAINST_DICE = re.compile(
    r"\s(?:против|against|versus|vs\.?)\s+(?=.*?(?<![^\W\d_])[dkдк]\s?\d)", re.I | re.S
)


def names_traits(line: str) -> bool:
    """Whether it takes a sheet to know which dice are meant."""
    try:
        parse_roll(_AGAINST_DICE.split(line)[0])
    except Malformed as refusal:
        return refusal.code == "notation_no_dice"
    return False


def of_dice(exchange: Exchange, line: str) -> None:
    if not line:
        raise Malformed("chat_odds_need_dice")
    t, sides = exchange.t, _AGAINST_DICE.split(line, maxsplit=1)
    asked = [unrolled(typed) for typed in [parse_roll(side) for side in sides]]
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
    exchange.reply(_lines(t, chart, *(t("Note: {note}", note=one.note) for one in asked if one.note)))


def from_sheet(exchange: Exchange, link: SeatLink, line: str) -> None:
    """In private, since a pool may hold a secret."""
    t, roll = exchange.own, exchange.understand(link, line)
    if exchange.heads[link.id].game == "knights":
        offer = roll.wait and roll.wait.offer
        target = roll.difficulty
        if isinstance(offer, PoolOffer):
            target = offer.target - 1 if offer.tie_holds and offer.target else offer.target
        chart = charts.pool_chart(t, pool_odds(roll.dice), target)
    else:
        chart = charts.check_chart(t, check_odds(roll.dice[0], roll.bonus), roll.difficulty)
    exchange.confide(link, Message(_lines(t, chart)))
    exchange.point_to_private()


def _lines(t: Language, chart: charts.Chart, *echo: str) -> list[Line]:
    rows = (f"{label}: {charts.percent(t, chances[0])}" for label, chances in chart.rows)
    # Further notes explain the columns, which a chat lacks.
    notes = chart.notes[:1] if chart.columns else chart.notes
    return strong(chart.title) + plain(*echo, "\n".join(rows)) + aside(" ".join(notes))
