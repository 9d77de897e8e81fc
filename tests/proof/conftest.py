import pytest

from dicekeeper.app.referee import Referee
from tests.proof.forging import short_game
from tests.support.table import FixedWorld


@pytest.fixture(scope="session")
def games(tmp_path_factory):
    referee = Referee(f"sqlite:///{tmp_path_factory.mktemp('proof') / 'games.db'}", FixedWorld().world)
    try:
        return {game: short_game(referee, game) for game in ("knights", "minions")}
    finally:
        referee.close()


@pytest.fixture(scope="session")
def export(games):
    return "".join(games["knights"]["gm"])
