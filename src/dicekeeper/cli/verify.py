"""`verify`: check an export, with no server and no database."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dicekeeper.cli.console import AsJson, print_json, progress, say, t
from dicekeeper.text.language import phrase

if TYPE_CHECKING:
    from dicekeeper.campaign.facts import Entry
    from dicekeeper.proof.report import Receipt, Report

VERIFY = phrase("Check an exported journal: its chain, its dice and its outcomes.")
NOT_PROVEN = 1


def verify(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help=phrase("The export to check, or - for standard input."))
    ],
    receipt: Annotated[
        str | None,
        typer.Option(metavar="CODE", help=phrase("A receipt from a post: say whether the journal holds it.")),
    ] = None,
    as_json: AsJson = False,
) -> None:
    from dicekeeper.app.verifying import verify_file, verify_stream
    from dicekeeper.text.proof import describe

    with progress(t("Checking the journal"), _size_of(file)) as done:
        if file == "-":
            report = verify_stream(sys.stdin.buffer, receipt, done)
        else:
            report = verify_file(file, receipt, done)
    if as_json:
        print_json(_report_as_json(report))
    else:
        say(*describe(t, report))
    if not report.sound or (report.receipt and not report.receipt.held):
        raise typer.Exit(NOT_PROVEN)


def _size_of(file: str) -> int | None:
    try:
        return Path(file).stat().st_size or None
    except OSError:
        return None


def _report_as_json(report: "Report") -> dict[str, Any]:
    fault = report.fault
    return {
        "sound": report.sound,
        "fault": {"n": fault.n, "code": fault.code, "values": fault.values} if fault else None,
        "campaign": report.campaign,
        "view": report.closing.get("view"),
        "count": report.count,
        "head": report.head,
        "checked": asdict(report.checked),
        "unchecked": asdict(report.unchecked),
        "receipt": _receipt_as_json(report.receipt) if report.receipt else None,
    }


def _receipt_as_json(receipt: "Receipt") -> dict[str, Any]:
    return {
        "code": receipt.code,
        "held": receipt.held,
        "entry": _entry_as_json(receipt.entry) if receipt.entry else None,
        "corrections": [_entry_as_json(entry) for entry in receipt.corrections],
    }


def _entry_as_json(entry: "Entry") -> dict[str, Any]:
    return {"n": entry.n, "by": entry.by, **entry.fact.model_dump(mode="json", exclude_none=True)}
