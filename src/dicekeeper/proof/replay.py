"""The matters of a journal that is being read: the recent ones in memory, and all of them in the index."""

import json
from collections import OrderedDict
from datetime import datetime

from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.matters import Matter
from dicekeeper.proof.index import Index
from dicekeeper.proof.report import Fault
from dicekeeper.proof.seals import Unsealed, read_fact

RECENT = 200
_SEALED = ""


class Replays:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._recent: OrderedDict[int, Matter] = OrderedDict()

    def note_sealed(self, n: int) -> None:
        """For all that the reader can tell, this entry opens a matter."""
        self._index.file(n, n, _SEALED)

    def find(self, matter: int) -> Matter | None:
        """The matter as it stands, or None if its opening is sealed."""
        if matter in self._recent:
            return self._recent[matter]
        records = self._index.filed(matter)
        if not records:
            raise Fault("no_such_matter", matter=matter)
        return None if records[0] == _SEALED else Matter(map(_entry_from, records))

    def keep(self, matter: Matter, last: Unsealed) -> None:
        entry = last.entry
        self._index.file(
            matter.id, entry.n, json.dumps([entry.n, entry.at.isoformat(), entry.by, last.written])
        )
        self._recent[matter.id] = matter
        self._recent.move_to_end(matter.id)
        if len(self._recent) > RECENT:
            self._recent.popitem(last=False)


def _entry_from(record: str) -> Entry:
    n, at, by, written = json.loads(record)
    return Entry(n, datetime.fromisoformat(at), by, read_fact(written))
