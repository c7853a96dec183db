"""The font families that are here, as listings show them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, Field

from core.settings import Settings
from packs.fonts import Face, shipped_faces
from packs.fonts.systems import TEXT_FAMILIES
from service.stimuli.looks.fonts import added_faces, store_fonts

Source = Literal["added", "shipped"]


class Family(BaseModel):
    id: str = Field(description="Its name.", examples=["Inter"])
    source: Source
    styles: list[str] = Field(description="Weights, or a variable font's range.", examples=[["400", "400 italic"]])
    for_text: bool = Field(description="It can be given as `font`. The rest fill in for other scripts and symbols.")


def families(settings: Settings) -> list[Family]:
    return [*_grouped(added_faces(settings), "added"), *_grouped(shipped_faces(), "shipped")]


def added_families(settings: Settings, files: Iterable[tuple[str, bytes]], family: str | None) -> list[Family]:
    """Store files, each with its name, and describe the families that they now belong to."""
    names = {added.face.family for added in store_fonts(settings, files, family)}
    return _grouped((face for face in added_faces(settings) if face.family in names), "added")


def style_of(face: Face) -> str:
    return "-".join(map(str, dict.fromkeys(face.weights))) + " italic" * face.italic


def _grouped(faces: Iterable[Face], source: Source) -> list[Family]:
    styles: dict[str, set[str]] = defaultdict(set)
    for face in faces:
        styles[face.family].add(style_of(face))
    return [
        Family(id=name, source=source, styles=sorted(own), for_text=source == "added" or name in TEXT_FAMILIES)
        for name, own in sorted(styles.items())
    ]
