"""What the verifier must remember of a journal of any length, kept outside its memory."""

from typing import Protocol


class Index(Protocol):
    def claim(self, commitment: str) -> bool:
        """Note a commitment. False if it was noted before."""

    def file(self, matter: int, n: int, record: str) -> None:
        """Keep entry `n` under its matter."""

    def filed(self, matter: int) -> list[str]:
        """The matter's records, oldest first."""
