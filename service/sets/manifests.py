"""A set as files: four pictures, a contact sheet, and a manifest that says how to get them again."""

import hashlib
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from renderer.environment import Environment
from service.context import Context
from service.sets.building import LETTERS, CardSet, SetRequest
from service.sets.contact_sheets import draw_sheet, label_of
from service.sets.control import Control
from service.signed_urls import extension_of


class CardFile(BaseModel):
    file: str
    label: str
    knobs: dict[str, float]
    sha256: str


class Manifest(BaseModel):
    version: int = 1
    id: str
    bundle: str
    digest: str
    """Of the bundle's content."""
    vary: tuple[str, ...]
    seed: int | None
    cards: list[CardFile]
    sheet: str = "sheet.png"
    control: Control | None
    request: dict[str, Any]
    environment: Environment


async def write_set(context: Context, request: SetRequest, made: CardSet, folder: Path) -> Manifest:
    """Pictures are named by their place alone, so that a file's name tells a respondent nothing."""
    sheet = await draw_sheet(context, made.sheet())
    folder.mkdir(parents=True, exist_ok=True)
    cards = []
    for letter, job in zip(LETTERS, made.jobs, strict=True):
        name, picture, knobs = f"{letter.lower()}.{extension_of(job)}", await context.renders.get(job), job.look.knobs
        (folder / name).write_bytes(picture)
        digest = hashlib.sha256(picture).hexdigest()
        cards.append(CardFile(file=name, label=label_of(knobs, made.vary), knobs=made.levels_of(job), sha256=digest))
    manifest = Manifest(
        id=made.id,
        bundle=made.bundle,
        digest=made.jobs[0].bundle,
        vary=made.vary,
        seed=made.seed,
        cards=cards,
        control=made.control,
        request=request.model_dump(mode="json", exclude_none=True),
        environment=await context.renders.environment(),
    )
    (folder / manifest.sheet).write_bytes(sheet)
    (folder / "manifest.json").write_text(manifest.model_dump_json(indent=2) + "\n", encoding="utf-8")
    return manifest
