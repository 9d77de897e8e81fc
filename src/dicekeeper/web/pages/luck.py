"""The faces that a table has rolled, against what fair dice would give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from babel.numbers import format_decimal
from fastapi import APIRouter, Response

from dicekeeper.campaign import queries
from dicekeeper.odds import Luck, luck_of
from dicekeeper.text.language import Language
from dicekeeper.web.table import AtTable

router = APIRouter(prefix="/c/{campaign}")


@dataclass(frozen=True)
class Histogram:
    """One size of die. `counts` go by face, from 1, and the other figures are already worded."""

    size: int
    counts: Sequence[int]
    average: str
    fair_average: str
    fair_count: str


@router.get("/luck")
def luck(table: AtTable) -> Response:
    tallies, t = table.read(queries.Luck()), table.visit.t
    return table.page("more/luck.html", everyone=_judged(t, tallies.table), mine=_judged(t, tallies.mine))


def _judged(t: Language, tally: Mapping[int, Sequence[int]]) -> tuple[Luck, list[Histogram]]:
    faces = {size: dict(enumerate(counts, start=1)) for size, counts in tally.items()}
    return luck_of(faces), [_histogram(t, size, tally[size]) for size in sorted(tally)]


def _histogram(t: Language, size: int, counts: Sequence[int]) -> Histogram:
    average = sum(face * count for face, count in enumerate(counts, start=1)) / sum(counts)
    figures = average, (size + 1) / 2, sum(counts) / size
    return Histogram(size, counts, *(format_decimal(one, "0.0#", locale=t.code) for one in figures))
