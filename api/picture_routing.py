"""Takes requests for pictures straight to their routes: FastAPI's routing costs more than a cached picture does."""

from fastapi import FastAPI
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from api.http import problems
from api.routes.stimuli import pictures


class PictureRouting:
    def __init__(self, app: FastAPI) -> None:
        self._app = app
        routes = [*pictures.public_router.routes, *pictures.router.routes]
        by_endpoint = {route.endpoint: route for route in routes if isinstance(route, Route)}
        self._card, self._render = by_endpoint[pictures.card], by_endpoint[pictures.render]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET":
            return await self._app(scope, receive, send)
        request, state = Request(scope, receive), self._app.state
        try:
            if found := self._card.path_regex.match(scope["path"]):
                scope["route"] = self._card
                answer = await pictures.card(request, state.services.context, found["recipe"])
            elif found := self._render.path_regex.match(scope["path"]):
                scope["route"] = self._render
                state.access.admit(request.headers, "GET")
                answer = await pictures.render(request, state.services.context, found["bundle"], found["extension"])
        except Exception as error:
            await problems.response_for(error)(scope, receive, send)
            if not isinstance(error, problems.EXPECTED):
                raise
        else:
            await (answer if found else self._app)(scope, receive, send)
