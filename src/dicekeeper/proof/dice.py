"""Faces that follow from a seed, a nonce and the sizes of the dice, and from nothing else."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from itertools import count

SEED_BYTES = 32


def commitment_to(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def derive_faces(seed: str, nonce: str, dice: Sequence[int]) -> tuple[int, ...]:
    stream = _bytes(bytes.fromhex(seed), nonce, dice)
    return tuple(_face(stream, size) for size in dice)


def _bytes(seed: bytes, nonce: str, dice: Sequence[int]) -> Iterator[int]:
    sizes = ",".join(str(int(size)) for size in dice)
    for block in count():
        yield from hmac.digest(seed, f"{block}:{sizes}:{nonce}".encode(), "sha256")


def _face(stream: Iterator[int], size: int) -> int:
    # Bytes past the last whole multiple of the size would favour the low faces.
    limit = 256 - 256 % size
    return next(byte for byte in stream if byte < limit) % size + 1
