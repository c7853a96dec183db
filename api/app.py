"""The HTTP application, put together from the modules of `api.routes`."""

import importlib
import pkgutil
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import Depends, FastAPI
from fastapi_offline import FastAPIOffline
from starlette.routing import Route
from starlette.types import ASGIApp, Lifespan

import api.routes
from api.dependencies import operator
from api.http import problems
from api.http.access import Access
from api.http.admission import Admission
from api.http.middleware import Middleware
from api.openapi import with_answers_required
from api.picture_routing import PictureRouting
from core.settings import Settings
from service.services import open_services


def create_app(settings: Settings) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with open_services(settings) as app.state.services:
            yield

    app, open_routes = _routed(lifespan)
    app.state.access = Access(settings)
    admission = Admission(settings, app.state.access, open_routes)
    return Middleware(PictureRouting(app), app.state, admission, settings.public_url)


def openapi_document() -> dict[str, Any]:
    """No setting changes it."""
    return _routed(None)[0].openapi()


def _routed(lifespan: Lifespan[FastAPI] | None) -> tuple[FastAPI, list[tuple[str, re.Pattern[str]]]]:
    """With the routes that need no key. A module of routes may have a `router`, and a `public_router` for those."""
    found = pkgutil.walk_packages(api.routes.__path__, "api.routes.")
    modules = [importlib.import_module(module.name) for module in found]
    # `/docs` shares its origin with routes that trust that origin, so its script must not come from a CDN.
    app = FastAPIOffline(
        title="fourup",
        summary="Controlled, repeatable UI screenshots for design-taste experiments.",
        version=version("fourup"),
        lifespan=lifespan,
        responses=problems.RESPONSES,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        static_url="/docs/static",
        generate_unique_id_function=lambda route: route.name,
    )
    app.openapi = lambda: with_answers_required(FastAPI.openapi(app))  # type: ignore[method-assign]
    problems.handle_errors(app)
    public = [module.public_router for module in modules if hasattr(module, "public_router")]
    for module in modules:
        if hasattr(module, "router"):
            app.include_router(module.router, dependencies=[Depends(operator)])
    for router in public:
        app.include_router(router)
    open_routes = [
        (method, route.path_regex)
        for router in public
        for route in router.routes
        if isinstance(route, Route) and route.path.startswith("/v1/")
        for method in route.methods or ()
    ]
    return app, open_routes
