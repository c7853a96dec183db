"""The families that `font` and themes can name, and uploads of one's own."""

from typing import Annotated

from fastapi import APIRouter, Form, UploadFile

from api.dependencies import ContextDep
from service.stimuli.looks.families import Family, added_families, families

router = APIRouter(prefix="/v1/fonts", tags=["packs"])


@router.get("")
def list_fonts(context: ContextDep) -> list[Family]:
    """The added families, and then the shipped ones."""
    return families(context.settings)


@router.post("", status_code=201)
def upload_fonts(
    context: ContextDep,
    files: list[UploadFile],
    family: Annotated[str | None, Form(description="What to call the family, if the files say otherwise.")] = None,
) -> list[Family]:
    """Add TTF, OTF, WOFF or WOFF2 files, and list their families. One bad file adds none."""
    return added_families(context.settings, [(file.filename or "The file", file.file.read()) for file in files], family)
