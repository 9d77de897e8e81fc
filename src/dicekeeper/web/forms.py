"""Forms: from what a browser sends to a command's fields, and back into the form after a refusal.

A field's name says where its value goes: `effect.kind` is nested, `traits[]` is a list, `bonus:number` is a
number as phones type it, `faces:faces` is a row of faces, and `actor:json` is a ready value. A bare `:json`
gives several fields at once. Blank fields are left out, and names that start with `_` are the page's own.
"""

import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from starlette.datastructures import FormData, QueryParams

from dicekeeper.rules.notation import parse_faces
from dicekeeper.rules.refusal import Malformed


def number_as_typed(text: str) -> str:
    return re.sub("[\u2010-\u2015\u2212]", "-", "".join(unicodedata.normalize("NFKC", text).split()))


def _ready_value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Malformed("damaged_form") from None


_READERS: dict[str, Callable[[str], Any]] = {
    "": str,
    "number": number_as_typed,
    "faces": parse_faces,
    "json": _ready_value,
}


def fields_of(sent: FormData | QueryParams) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, text in sent.multi_items():
        if name.startswith("_") or not isinstance(text, str) or not text.strip():
            continue
        _put_checked(fields, name, text)
    # Only a roller who brings a nonce has noted the commitment. For anyone else it would just go stale.
    if "nonce" not in fields:
        fields.pop("commitment", None)
    # What `proof.js` kept goes apart from what was typed, so that a refused form never offers it again.
    if isinstance(kept := sent.get("_device:json"), str) and kept:
        _put_checked(fields, ":json", kept)
    return fields


def _put_checked(fields: dict[str, Any], name: str, text: str) -> None:
    path, _, kind = name.partition(":")
    try:
        _put(fields, path, _READERS[kind](text))
    except (KeyError, TypeError, ValueError, AttributeError):
        raise Malformed("damaged_form") from None


def _put(fields: dict[str, Any], path: str, value: Any) -> None:
    if not path:
        fields.update(value)
        return
    *outer, name = path.split(".")
    for step in outer:
        fields = fields.setdefault(step, {})
    if name.endswith("[]"):
        fields.setdefault(name[:-2], []).append(value)
    else:
        fields[name] = value


@dataclass(frozen=True)
class Form:
    """One form on a page. If it has just been sent, it shows what was sent, and why that was refused."""

    id: str
    sent: FormData | None = None
    error: str = ""

    def value(self, name: str, default: object = None) -> str:
        if self.sent is not None:
            default = self.sent.get(name)
        return "" if default is None else str(default)

    def has(self, name: str, value: object, default: object = False) -> bool:
        """Whether this box is ticked, or this option chosen."""
        return bool(default) if self.sent is None else str(value) in self.sent.getlist(name)
