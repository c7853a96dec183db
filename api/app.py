"""The HTTP application, put together from the modules of `api.routes`."""

import importlib
import pkgutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.metadata import version

from fastapi import Depends, FastAPI
from fastapi_offline import FastAPIOffline
from starlette.routing import Route
from starlette.types import ASGIApp

import api.routes
from api import problems
from api.access import Access
from api.dependencies import operator
from api.front import Front
from api.shortcut import Shortcut
from service.context import open_context
from worker.settings import Settings


def create_app(settings: Settings) -> ASGIApp:
    """A module of routes may have a `router`, a `public_router` that needs no key, and a `lifespan(app, context)`."""
    modules = [
        importlib.import_module(module.name) for module in pkgutil.iter_modules(api.routes.__path__, "api.routes.")
    ]

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            app.state.context = await stack.enter_async_context(open_context(settings))
            for module in modules:
                if hasattr(module, "lifespan"):
                    await stack.enter_async_context(module.lifespan(app, app.state.context))
            yield

    # `/docs` shares its origin with routes that trust that origin, so its script must not come from a CDN.
    app = FastAPIOffline(
        title="fourup",
        summary="Controlled, repeatable UI screenshots for design-taste experiments.",
        version=version("fourup"),
        lifespan=lifespan,
        responses=problems.RESPONSES,
        redoc_url=None,
        static_url="/docs/static",
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.access = Access(settings)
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
    return Front(Shortcut(app), settings, app.state.access, open_routes)
