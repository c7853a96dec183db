"""`fourup fonts add` and `fourup fonts list`."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from cli.groups import group
from cli.options import Json
lazy from core.settings import read_settings
lazy from packs.fonts import Face, shipped_faces
lazy from service.stimuli.fonts import add_fonts, added_faces


def register(app: typer.Typer) -> None:
    fonts = group(app, "fonts")
    fonts.command("add")(add)
    fonts.command("list")(list_fonts)


def add(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="TTF, OTF, WOFF or WOFF2 files, or folders.")],
    family: Annotated[
        str | None, typer.Option(metavar="NAME", help="What themes call the family, if the files say otherwise.")
    ] = None,
) -> None:
    """Add your own font files, for the themes that name them."""
    for added in add_fonts(read_settings(), paths, family):
        typer.echo(f"Added {added.face.family} {_style(added.face)}")


def list_fonts(as_json: Json = False) -> None:
    """List the families that a theme can name."""
    styles: dict[tuple[str, str], set[str]] = defaultdict(set)
    for source, faces in (("added", added_faces(read_settings())), ("shipped", shipped_faces())):
        for face in faces:
            styles[source, face.family].add(_style(face))
    rows = [(family, source, sorted(names)) for (source, family), names in sorted(styles.items())]
    if as_json:
        typer.echo(json.dumps([dict(zip(("id", "source", "styles"), row, strict=True)) for row in rows], indent=2))
        return
    for family, source, names in rows:
        typer.echo(f"{family:24} {source:8} {', '.join(names)}")


def _style(face: Face) -> str:
    return "-".join(map(str, dict.fromkeys(face.weights))) + " italic" * face.italic
