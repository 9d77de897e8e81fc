"""The stored journal as one viewer sees it. Every entry that leaves the store passes through here."""

from collections.abc import Collection, Iterator
from functools import partial

from dicekeeper.campaign import access
from dicekeeper.campaign.access import Viewer
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.state import State
from dicekeeper.proof import chain
from dicekeeper.store.journal import JournalRows

ALL_SEEING = Viewer(gm=True)


class SeenJournal:
    """It ends where the state stood when it was made, whatever is appended meanwhile."""

    def __init__(self, rows: JournalRows, state: State, viewer: Viewer) -> None:
        self._rows = rows
        self._last = state.n
        self._sees = partial(access.sees, state, viewer)
        self._public_sees = partial(access.sees, state, access.PUBLIC)

    def narrowed(self, line: chain.Line) -> chain.Line:
        return chain.narrowed(line, self._sees)

    def read(self, line: chain.Line) -> Entry:
        return chain.read_entry(self.narrowed(line), self._public_sees)

    def entry(self, n: int) -> Entry | None:
        line = self._rows.line(n) if n <= self._last else None
        return self.read(line) if line else None

    def of_matters(self, matters: Collection[int]) -> dict[int, list[Entry]]:
        found = self._rows.lines_of_matters(matters, self._last)
        return {matter: [self.read(line) for line in lines] for matter, lines in found.items()}

    def scan(
        self,
        *,
        after: int = 0,
        before: int | None = None,
        backwards: bool = False,
        labels: Collection[str] = (),
        words: Collection[str] = (),
    ) -> Iterator[Entry]:
        end = min(before or self._last + 1, self._last + 1)
        return map(self.read, self._rows.lines(after, end, backwards=backwards, labels=labels, words=words))
