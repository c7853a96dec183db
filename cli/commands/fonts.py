"""`fourup fonts add` and `fourup fonts list`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cli.groups import group
from cli.options import Json
lazy from core.settings import read_settings
lazy from service.stimuli.looks.families import families, style_of
lazy from service.stimuli.looks.fonts import add_fonts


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
    """Add your own font files, for --font and for the themes that name them."""
    for added in add_fonts(read_settings(), paths, family):
        typer.echo(f"Added {added.face.family} {style_of(added.face)}")


def list_fonts(as_json: Json = False) -> None:
    """List the families that --font or a theme can name."""
    listed = families(read_settings())
    if as_json:
        typer.echo(json.dumps([family.model_dump() for family in listed], indent=2))
        return
    for family in listed:
        typer.echo(f"{family.id:24} {family.source:8} {', '.join(family.styles)}")
