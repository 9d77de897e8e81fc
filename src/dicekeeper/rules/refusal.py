"""Why something was not done: a code and its values, worded elsewhere in the reader's language."""

from typing import Any


class Refusal(Exception):
    """Nothing was rolled and nothing changed. `values` holds only what JSON can carry."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.code = code
        self.values = values

    def __str__(self) -> str:
        return f"{self.code} {self.values}" if self.values else self.code


class Malformed(Refusal):
    """The input could not be understood."""


class Ambiguous(Refusal):
    """The input could mean several things, and a roll is never made on a guess."""


class Illegal(Refusal):
    """Understood, but against the rules."""


class Conflict(Refusal):
    """Legal at another moment: it is not this turn, or it has been done already."""


class Missing(Refusal):
    """There is no such thing, or it is hidden. The two must look the same."""


class Stranger(Refusal):
    """The caller has no seat here."""


class Forbidden(Refusal):
    """This seat may not do that."""


class TooMuch(Refusal):
    """Past a stated limit."""


class Unavailable(Refusal):
    """The host cannot do it now. The same request may be sent again."""
