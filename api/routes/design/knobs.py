"""The seven knobs."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from packs.knobs import KNOBS

public_router = APIRouter(tags=["stimuli"])


class KnobView(BaseModel):
    id: str = Field(examples=["density"])
    name: str = Field(examples=["density"])
    levels: tuple[str, ...] = Field(description="From level 0.", examples=[KNOBS["density"].levels])
    ordered: bool = Field(description="An ordered knob also takes decimals.")
    moves: str = Field(examples=[KNOBS["density"].moves])


@public_router.get("/v1/knobs")
async def list_knobs() -> list[KnobView]:
    """The knobs and the names of their levels."""
    return [KnobView(id=name, **vars(knob)) for name, knob in KNOBS.items()]
