"""A chart of chances as a table with bars."""

import sys
from shutil import get_terminal_size
from textwrap import wrap

from dicekeeper.cli.console import say, t
from dicekeeper.text.odds import Chance, Chart, percent

WIDEST_BAR, NARROWEST_BAR, WIDEST_TEXT = 20, 5, 100


def show(chart: Chart) -> None:
    labels = max(len(label) for label, _ in chart.rows)
    cells = [[percent(t, chance) for chance in chances] for _, chances in chart.rows]
    cell = max(len(text) for row in [*cells, chart.columns] for text in row)
    width = min(get_terminal_size().columns, WIDEST_TEXT) if sys.stdout.isatty() else WIDEST_TEXT
    bar = max(min(width - labels - (cell + 2) * len(cells[0]) - 2, WIDEST_BAR), NARROWEST_BAR)

    def line(label: str, main: str, drawn: str, *others: str) -> str:
        return "  ".join(
            [label.ljust(labels), main.rjust(cell), drawn.ljust(bar), *(one.rjust(cell) for one in others)]
        ).rstrip()

    say(chart.title, "")
    if chart.columns:
        say(line("", "", "", *chart.columns))
    for (label, chances), (main, *others) in zip(chart.rows, cells, strict=True):
        say(line(label, main, _bar(chances[0], bar), *others))
    if chart.notes:
        say("", *(text for note in chart.notes for text in wrap(note, width)))


def _bar(chance: Chance, width: int) -> str:
    full, empty = "█·" if "utf" in (sys.stdout.encoding or "utf-8").lower() else "#."
    return (full * round(chance * width)).ljust(width, empty)
