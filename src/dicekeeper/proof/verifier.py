"""An export checked line by line, in one pass."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.receipts import parse_receipt, receipt_for
from dicekeeper.proof.chain import GENESIS, Line
from dicekeeper.proof.index import Index
from dicekeeper.proof.outcomes import Outcomes
from dicekeeper.proof.replay import Replays
from dicekeeper.proof.report import Fault, Receipt, Report
from dicekeeper.proof.seals import check_link, unseal
from dicekeeper.proof.seating import Seating
from dicekeeper.proof.seeds import Seeds


def verify(lines: Iterable[Line], index: Index, receipt: str | None = None) -> Report:
    """Check the lines up to the first fault. `receipt` is a code to look for, as someone copied it."""
    report = Report(head=GENESIS, receipt=None if receipt is None else Receipt(*parse_receipt(receipt)))
    remaining = iter(lines)
    try:
        _Verifier(index, report).check(remaining)
    except Fault as fault:
        fault.n = fault.n or report.count + 1
        report.fault = fault
        # What looks like a fault may be a newer format, which the closing line tells the reader of lines.
        with suppress(Fault):
            deque(remaining, maxlen=0)
    return report


class _Verifier:
    def __init__(self, index: Index, report: Report) -> None:
        self._report = report
        self._seating = Seating()
        self._seeds = Seeds(index, report)
        self._replays = Replays(index)
        self._outcomes = Outcomes(self._replays, self._seating, report)
        self._first_sealed = 0

    def check(self, lines: Iterator[Line]) -> None:
        for line in lines:
            if line.get("type") == "end":
                self._check_closing(line)
                break
            self._check_entry(line)
        else:
            raise Fault("cut_short")
        if _anything_in(lines):
            raise Fault("after_the_end")
        if self._report.receipt:
            self._find_corrections(self._report.receipt)

    def _check_entry(self, line: Line) -> None:
        report = self._report
        check_link(line, report.count + 1, report.head)
        unsealed = unseal(line)
        entry = unsealed.entry
        if isinstance(entry.fact, f.Founded) != (entry.n == 1):
            raise Fault("bad_field", field="type")
        if isinstance(entry.fact, f.Founded):
            if entry.fact.format < 1:
                raise Fault("bad_field", field="format")
            report.campaign = entry.fact.campaign
        self._seating.check(entry)
        self._seeds.check(entry)
        self._outcomes.check(unsealed)
        if isinstance(entry.fact, f.Founded | f.Renamed):
            report.name = entry.fact.name
        report.count, report.head = entry.n, line["hash"]
        report.checked.opened_parts += unsealed.opened
        report.unchecked.sealed_parts += unsealed.sealed
        if unsealed.sealed and not self._first_sealed:
            self._first_sealed = entry.n
        if report.receipt and report.receipt.n == entry.n:
            self._match(report.receipt, entry)

    def _check_closing(self, closing: Line) -> None:
        report = self._report
        count, version = closing.get("count"), closing.get("format")
        if type(count) is int and count > report.count:
            raise Fault("entries_missing", count=count)
        well_formed = (
            type(count) is type(version) is int
            and closing.get("view") in ("gm", "player", "public")
            and isinstance(closing.get("link_key", ""), str)
        )
        if not well_formed or closing["format"] < 1 or not count or count != report.count:
            raise Fault("wrong_closing")
        if closing.get("head") != report.head:
            raise Fault("wrong_closing")
        if closing["view"] == "gm" and self._first_sealed:
            raise Fault("part_withheld", n=self._first_sealed)
        self._outcomes.check_settled()
        report.closing = closing

    def _match(self, receipt: Receipt, entry: Entry) -> None:
        if receipt_for(entry.n, self._report.head) != receipt.code:
            return
        receipt.entry = entry
        if isinstance(entry.fact, f.Throw):
            receipt.roll = entry
        elif isinstance(entry.fact, f.OnRoll) and (matter := self._replays.find(entry.fact.matter)):
            receipt.roll = matter.rolls[entry.fact.roll].entries[0]
        receipt.roller = self._seating.names.get((receipt.roll or entry).by, "")

    def _find_corrections(self, receipt: Receipt) -> None:
        if receipt.entry and receipt.entry.matter and (matter := self._replays.find(receipt.entry.matter)):
            receipt.corrections = matter.corrections_after(receipt.n)


def _anything_in(lines: Iterator[Line]) -> bool:
    try:
        return next(lines, None) is not None
    except Fault:
        return True
