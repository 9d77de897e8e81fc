import pytest

from tests.support.bouts import Bouts


@pytest.fixture
def bouts(knights, world):
    return Bouts(knights, world)
