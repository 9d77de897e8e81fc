import pytest


@pytest.fixture
def database_url(each_database_url):
    return each_database_url
