"""The options that say which stimulus is meant, shared by the commands that render."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from core.errors import InputError
lazy from renderer.job import Format
lazy from service.stimuli.requests import FORMATS

Bundle = Annotated[
    str, typer.Argument(metavar="BUNDLE", help="A corpus id, a bundle folder, an HTML file, a built site or a URL.")
]
Route = Annotated[str | None, typer.Option(metavar="/ROUTE", help="A page or a route of the site, or a story's id.")]
Steps = Annotated[
    list[str] | None, typer.Option("--step", metavar="STEP", help="What to do before the picture, as in 'click #more'.")
]
Login = Annotated[
    Path | None, typer.Option("--storage-state", metavar="FILE", help="For a URL: a login that Playwright saved.")
]
Mocks = Annotated[str | None, typer.Option(metavar="HAR|DIR", help="Answers to the page's requests.")]
AllowMissing = Annotated[
    list[str] | None, typer.Option(metavar="PATTERN", help="A file, host or font that the page may lack.")
]
Knobs = Annotated[
    list[str] | None,
    typer.Option("--knob", "-k", metavar="NAME=VALUE", help="A level, by number or name. `fourup knobs` lists them."),
]
Pack = Annotated[str | None, typer.Option(metavar="NAME", help="A pack as the base.")]
Theme = Annotated[str | None, typer.Option(metavar="FILE", help="A theme file as the base.")]
StandIn = Annotated[bool, typer.Option("--stand-in", help="Use a shipped font where the theme's font is missing.")]
Brand = Annotated[str | None, typer.Option(metavar="COLOUR", help="Any opaque CSS colour. It is `primary`, exactly.")]
Font = Annotated[str | None, typer.Option(metavar="FAMILY", help="For all text but code. See `fourup fonts list`.")]
Mode = Annotated[str | None, typer.Option(metavar="light|dark", help="Unset is the bundle as drawn.")]
Viewport = Annotated[str, typer.Option(metavar="WIDTHxHEIGHT", help="In CSS pixels.")]
Scale = Annotated[float, typer.Option(help="Device pixels to a CSS pixel, from 1 to 3.")]
FullPage = Annotated[bool, typer.Option("--full-page", help="The whole height of the page.")]
Thumbnail = Annotated[int | None, typer.Option(metavar="WIDTH", help="Reduce pictures to this width.")]
Shell = Annotated[bool, typer.Option("--shell", help="Mount a small component in an application frame.")]
Screens = Annotated[
    list[str] | None, typer.Option("--bundle", metavar="ID", help="A screen to show. Unset is the built-in ones.")
]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
Jobs = Annotated[int, typer.Option(min=1, max=256, help="Processes. Unset is one for each core.", show_default=False)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

JOBS = min(os.cpu_count() or 1, 256)
VIEWPORT = "1440x900"


def levels_of(pairs: list[str] | None) -> dict[str, str]:
    """Read `NAME=VALUE`, given one at a time or with commas between."""
    levels: dict[str, str] = {}
    for pair in (pair for given in pairs or () for pair in given.split(",")):
        name, equals, value = (part.strip().lower() for part in pair.partition("="))
        if not equals:
            raise InputError(f"{pair!r} is not a knob's level: write NAME=VALUE, as in radius=3.")
        if levels.setdefault(name, value) != value:
            raise InputError(f"{name} is given twice, with different values: give it once.")
    return levels


def fields_of(command: typer.Context, *own: str) -> dict[str, Any]:
    """A command's options as the fields of a request, apart from those that are the command's `own` business."""
    fields = {name: value for name, value in command.params.items() if name not in own}
    if "vary" in fields:
        fields["vary"] = ",".join(fields["vary"] or ()) or ()
    return fields | {"knobs": levels_of(fields["knobs"])}


def format_of(file: Path) -> Format:
    if file.is_dir() or file.suffix[1:].lower() not in FORMATS:
        raise InputError(f"{file} cannot name a picture: give a file that ends in .{', .'.join(FORMATS)}.")
    return FORMATS[file.suffix[1:].lower()]
