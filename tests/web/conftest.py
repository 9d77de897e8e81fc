import pytest

from tests.support.web import web_app


@pytest.fixture
def app(referee):
    return web_app(referee)
