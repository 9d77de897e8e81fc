"""Putting the web front end together."""

import importlib
import pkgutil
from collections.abc import Iterator
from importlib.metadata import version
from types import ModuleType

from fastapi import APIRouter, FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import Lifespan

from dicekeeper.app.referee import Referee
from dicekeeper.app.settings import HostSettings
from dicekeeper.web import api, errors, guards, pages
from dicekeeper.web.api import description
from dicekeeper.web.rates import Rates


def create_app(
    referee: Referee, settings: HostSettings, lifespan: Lifespan[FastAPI] | None = None
) -> FastAPI:
    # The stock documentation pages load their scripts from a CDN, so only the description is served.
    app = FastAPI(
        title="dicekeeper", version=version("dicekeeper"), docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.state.referee = referee
    app.state.settings = settings
    app.state.rates = Rates(settings.rate_limits)
    for router in _routers(api):
        app.include_router(router)
    for router in _routers(pages):
        app.include_router(router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("dicekeeper.web", "static")]))
    description.install(app)
    errors.install(app)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=5)
    app.add_middleware(guards.Guards, app.state.rates)
    return app


def _routers(package: ModuleType) -> Iterator[APIRouter]:
    for found in pkgutil.iter_modules(package.__path__):
        if router := getattr(importlib.import_module(f"{package.__name__}.{found.name}"), "router", None):
            yield router
