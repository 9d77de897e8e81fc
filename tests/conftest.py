import os

import pytest
from hypothesis import HealthCheck, settings

from dicekeeper.app.referee import Referee
from tests.support.postgres import programs, running_postgres
from tests.support.table import FixedWorld, Table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A missing browser or database is a visible skip on a user's machine, and a failure in CI."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"A test may not be skipped in CI: {report.longrepr}"
    return report


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'dicekeeper.db'}"


@pytest.fixture(scope="session")
def postgres():
    pytest.importorskip("psycopg")
    if programs() is None:
        pytest.skip("PostgreSQL is not installed")
    with running_postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    url = postgres.new_database()
    yield url
    postgres.drop_database(url)


@pytest.fixture(params=["sqlite", "postgresql"])
def each_database_url(request, tmp_path):
    """Tests run on both databases where `database_url` is overridden to give this, as in `tests/app`."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'dicekeeper.db'}"


@pytest.fixture
def world():
    fixed = FixedWorld()
    yield fixed
    assert not fixed.scripted, "a scripted roll was never made"


@pytest.fixture
def referee(database_url, world):
    opened = Referee(database_url, world.world)
    yield opened
    opened.close()


@pytest.fixture
def knights(referee):
    return Table(referee, "knights")


@pytest.fixture
def minions(referee):
    return Table(referee, "minions")
