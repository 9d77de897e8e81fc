"""Refusals in words. Each module here holds a `WORDING` table for one area."""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache

from dicekeeper.rules.refusal import Refusal
from dicekeeper.text.language import Language

# A sentence to fill with the refusal's values, or a function of `t` and those values.
Wording = dict[str, str | Callable[..., str]]


def explain(t: Language, refusal: Refusal) -> str:
    wording = all_wording()[refusal.code]
    return t(wording, **refusal.values) if isinstance(wording, str) else wording(t, **refusal.values)


@cache
def all_wording() -> Wording:
    modules = (
        importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    )
    return {code: wording for module in modules for code, wording in module.WORDING.items()}
