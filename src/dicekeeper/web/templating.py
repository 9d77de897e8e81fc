"""Templates, with the reader's language and the wording modules at hand."""

import hashlib
import json
import threading
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import Any

from babel.dates import format_datetime
from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup
from pydantic_core import to_jsonable_python

from dicekeeper.campaign import limits
from dicekeeper.rules.dice import Die
from dicekeeper.text import advice, entries, markup, matters, odds, paths, rolls, words
from dicekeeper.text.language import Language

_LOADING = threading.RLock()


class _Templates(Environment):
    """Without the lock, every request that meets a cold server would compile the same templates at once."""

    def get_template(self, *arguments: Any, **options: Any) -> Template:
        with _LOADING:
            return super().get_template(*arguments, **options)


def render(t: Language, template: str, **context: Any) -> str:
    with _LOADING:
        environment = _environment(t)
    return environment.get_template(template).render(context)


@cache
def _environment(t: Language) -> Environment:
    environment = _Templates(
        auto_reload=False,
        loader=PackageLoader("dicekeeper.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        t=t, plural=t.plural, within=t.within, asset=_asset, limits=limits, paths=paths
    )
    environment.globals.update(words=words, rolls=rolls, matters=matters, entries=entries, odds=odds)
    environment.globals.update(advice=advice, markup=markup)
    environment.globals["DICE"] = [die.value for die in Die]
    environment.filters.update(json=_json, moment=lambda at: _moment(t, at))
    return environment


@cache
def _asset(name: str) -> str:
    """The address changes with the file, so a browser never runs an old script against a new page."""
    content = (files("dicekeeper.web") / "static" / name).read_bytes()
    return f"/static/{name}?v={hashlib.sha256(content).hexdigest()[:8]}"


def _json(value: Any) -> str:
    return json.dumps(to_jsonable_python(value, exclude_none=True), ensure_ascii=False)


def _moment(t: Language, at: datetime) -> Markup:
    """In UTC, until the page's script puts it into the reader's time zone."""
    shown = format_datetime(at, "d MMM y, HH:mm 'UTC'", locale=t.code)
    return Markup('<time datetime="{}">{}</time>').format(at.isoformat(), shown)
