"""What routes ask FastAPI for."""

from typing import Annotated, Any

from fastapi import Depends, Path, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from service.batches.runner import Batches
from service.context import Context
from service.elicitations.disclosure import OPERATOR
from service.elicitations.running import Elicitations
from service.studies.running import Studies


def _service(name: str) -> Any:
    """A field of the server's `Services`, which is told whether it answers the operator."""

    async def read(request: Request) -> Any:
        OPERATOR.set(request.app.state.access.has_key(request.headers))
        return getattr(request.app.state.services, name)

    return Depends(read)


ContextDep = Annotated[Context, _service("context")]
BatchesDep = Annotated[Batches, _service("batches")]
ElicitationsDep = Annotated[Elicitations, _service("elicitations")]
StudiesDep = Annotated[Studies, _service("studies")]
BundleId = Annotated[str, Path(description="As `/v1/bundles` lists it.", examples=["fourup__analytics"])]


class Operator(HTTPBearer):
    """Admits the operator's own callers. Being a scheme, it also gives `/docs` its Authorize button."""

    async def __call__(self, request: HTTPConnection) -> None:
        request.app.state.access.admit(request.headers, request.scope["method"])


operator = Operator(scheme_name="apiKey", description="FOURUP_API_KEY, where the server has one.")
