import hashlib
from collections import Counter
from math import sqrt

import pytest

from dicekeeper.proof import dice
from dicekeeper.proof.dice import derive_faces
from tests.proof.second_verifier import faces_of

SIZES = range(2, 101)
SEEDS = [hashlib.sha256(str(n).encode()).hexdigest() for n in range(400)]
# In standard deviations. With fair dice, one set of seeds in 3,000 would stray this far for some size.
TOO_FAR = 4.5


def skew(size):
    """Pearson's statistic over 12,000 faces, made normal by the Wilson-Hilferty transformation."""
    counts = Counter(face for seed in SEEDS for face in derive_faces(seed, "добавка", [size] * 30))
    assert counts.keys() == set(range(1, size + 1))
    expected, freedom = counts.total() / size, size - 1
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    return ((statistic / freedom) ** (1 / 3) - 1 + 2 / (9 * freedom)) / sqrt(2 / (9 * freedom))


def test_every_die_is_uniform():
    assert [size for size in SIZES if skew(size) > TOO_FAR] == []


@pytest.mark.parametrize("size", [60, 75, 100])
def test_the_same_measure_finds_a_derivation_that_rejects_no_bytes(monkeypatch, size):
    monkeypatch.setattr(dice, "_face", lambda stream, size: next(stream) % size + 1)
    assert skew(size) > TOO_FAR


def test_each_face_has_exactly_as_many_bytes_as_any_other(monkeypatch):
    """A bias of one byte in 256 is too slight for a sample, so every byte is tried."""
    for size in SIZES:
        monkeypatch.setattr(dice, "_bytes", lambda *_: reversed(range(256)))
        faces = derive_faces(SEEDS[0], "", [size] * (256 // size * size))
        assert Counter(faces) == dict.fromkeys(range(1, size + 1), 256 // size)


def test_the_manuals_derivation_is_ours_past_the_first_block():
    for size, seed in zip(SIZES, SEEDS, strict=False):
        assert list(derive_faces(seed, "ё:1", [size, 86] * 15)) == faces_of(seed, "ё:1", [size, 86] * 15)


def test_seed_nonce_and_dice_each_change_the_faces():
    rolls = [(SEEDS[0], "a", [100] * 9), (SEEDS[1], "a", [100] * 9), (SEEDS[0], "b", [100] * 9)]
    rolls.append((SEEDS[0], "a", [100] * 10))
    assert len({derive_faces(*roll)[:9] for roll in rolls}) == 4
