"""Opening a campaign's pages as one of its people."""

from types import SimpleNamespace

from dicekeeper.app import links
from tests.support.web import Reader, web_app


def spectator_of(table):
    return SimpleNamespace(
        table=table, token=links.open_link(table.referee, table.gm.caller, table.id, "spectator")
    )


def page_of(person, path, language="en"):
    return Reader(web_app(person.table.referee), person, language).open(f"/c/{person.table.id}/{path}")


def typed_in(page, form, name):
    return page.forms[form][1][name][0]
