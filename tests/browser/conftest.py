from contextlib import ExitStack

import pytest

from tests.support.browser import chromium, phone, serving
from tests.support.web import web_app

# A name for loopback that the browser does not trust, as it would not trust a home network's address.
PLAIN_HTTP_HOST = "home.test"


@pytest.fixture(scope="module")
def browser():
    with chromium(f"--host-resolver-rules=MAP {PLAIN_HTTP_HOST} 127.0.0.1", "--no-proxy-server") as launched:
        yield launched


@pytest.fixture
def address(referee):
    with serving(web_app(referee)) as served:
        yield served


@pytest.fixture
def plain_http_address(address):
    return address.replace("127.0.0.1", PLAIN_HTTP_HOST)


@pytest.fixture
def open_phone(browser):
    """Opens pages that fail the test if a script breaks or the content policy blocks anything."""
    faults = []
    with ExitStack() as stack:

        def opened(address, player=None, **options):
            page = phone(browser, address, player, **options)
            stack.callback(page.context.close)
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
            return page

        yield opened
    assert faults == []
