import pytest

from tests.support.chat import Scene


@pytest.fixture
def scene(referee):
    """A stand-in with no bot running yet."""
    with Scene(referee) as opened:
        yield opened


@pytest.fixture
def bot(scene):
    scene.start()
    return scene
