"""Whether the server lives, whether it can render, and its metrics."""

from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from pydantic import BaseModel

from api.dependencies import ContextDep
from api.http.metrics import exposition
from core.errors import UnavailableError
from service.doctor import require_storage

router = APIRouter(tags=["operations"])
public_router = APIRouter(tags=["operations"])


class Alive(BaseModel):
    status: Literal["ok"] = "ok"


class Ready(Alive):
    mode: Literal["embedded", "fleet"]
    workers: int
    queued: int


@public_router.get("/healthz")
async def alive() -> Alive:
    """The process answers."""
    return Alive()


@public_router.get("/readyz")
async def ready(context: ContextDep) -> Ready:
    """Pictures can be rendered, and data read and stored. If not, a 503 says why."""
    await require_storage(context)
    health = await context.renders.health()
    if not health.ready:
        raise UnavailableError(health.problem)
    return Ready(mode=health.mode, workers=health.workers, queued=health.queued)


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(context: ContextDep) -> Response:
    """This process's requests, renders, queue and cache, for Prometheus."""
    return Response(exposition(await context.renders.health()), media_type=CONTENT_TYPE_PLAIN_0_0_4)
