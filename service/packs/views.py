"""Packs as listings show them, over HTTP and under `--json` alike."""

from typing import Self

from pydantic import BaseModel, Field

from packs.catalogue.store import Catalogue, Shelf
from packs.knobs import Vector
from packs.pack import Pack


class PackEntry(BaseModel):
    id: str = Field(examples=["graphite"])
    name: str = Field(examples=["Graphite"])
    description: str
    position: Vector
    brand: str = Field(examples=["#3b5bdb"])
    shelf: Shelf | None = Field(description="Only shipped and own packs are recommended. Null is not stored.")

    @classmethod
    def of(cls, pack: Pack, shelf: Shelf | None) -> Self:
        return cls(**{name: getattr(pack, name) for name in cls.model_fields if name != "shelf"}, shelf=shelf)


def listing(catalogue: Catalogue, *, drafts: bool = False) -> list[PackEntry]:
    shelves: tuple[Shelf, ...] = ("shipped", "own", "draft") if drafts else ("shipped", "own")
    return [PackEntry.of(pack, shelf) for shelf in shelves for pack in catalogue.on(shelf)]
