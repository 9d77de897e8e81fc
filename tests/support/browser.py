"""A real server on loopback, and the system's Chromium at the width of a phone."""

import shutil
import socket
import threading
import time
from contextlib import contextmanager

import pytest
import uvicorn
from playwright.sync_api import sync_playwright

from dicekeeper.web.cookies import seat_cookie

PHONE = {"width": 360, "height": 740}
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]


@contextmanager
def serving(app):
    """Gives the server's address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            while thread.is_alive() and not server.started:
                time.sleep(0.01)
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def chromium(*flags):
    found = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if found is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=[*QUIET, *flags])
        try:
            yield browser
        finally:
            browser.close()


def phone(browser, address, player=None, **options):
    """A page in a browser of its own, in Russian unless told otherwise, signed in as the player if any."""
    context = browser.new_context(**{"base_url": address, "viewport": PHONE, "locale": "ru-RU"} | options)
    if player:
        context.add_cookies([{"name": seat_cookie(player.table.id), "value": player.token, "url": address}])
    return context.new_page()
