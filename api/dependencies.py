"""What routes ask FastAPI for."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from service.context import Context


async def context_of(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


ContextDep = Annotated[Context, Depends(context_of)]


class Operator(HTTPBearer):
    """Admits the operator's own callers. Being a scheme, it also gives `/docs` its Authorize button."""

    async def __call__(self, request: Request) -> None:
        request.app.state.access.admit(request.headers, request.method)


operator = Operator(scheme_name="apiKey", description="FOURUP_API_KEY, where the server has one.")
