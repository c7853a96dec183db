"""What routes ask FastAPI for."""

from typing import Annotated, Any

from fastapi import Depends, Path, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from service.context import Context


def from_state(name: str) -> Any:
    """A dependency on what a lifespan has put on the application."""

    async def read(request: Request) -> Any:
        return getattr(request.app.state, name)

    return Depends(read)


ContextDep = Annotated[Context, from_state("context")]
BundleId = Annotated[str, Path(description="As `/v1/bundles` lists it.", examples=["fourup__analytics"])]


class Operator(HTTPBearer):
    """Admits the operator's own callers. Being a scheme, it also gives `/docs` its Authorize button."""

    async def __call__(self, request: HTTPConnection) -> None:
        request.app.state.access.admit(request.headers, request.scope["method"])


operator = Operator(scheme_name="apiKey", description="FOURUP_API_KEY, where the server has one.")
