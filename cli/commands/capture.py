"""`fourup capture`."""

from pathlib import Path
from typing import Annotated

import typer

from cli import options
from cli.running import run
lazy from service.stimuli import captures
lazy from service.stimuli.requests import StimulusRequest


def register(app: typer.Typer) -> None:
    app.command()(capture)


def capture(
    url: Annotated[str, typer.Argument(metavar="URL", help="A page of a running app.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The bundle folder to write.")],
    steps: options.Steps = None,
    login: options.Login = None,
    mode: options.Mode = None,
    viewport: options.Viewport = options.VIEWPORT,
    scale: options.Scale = 1,
) -> None:
    """Copy a running page into a bundle that renders offline. No cookie, token or password is stored."""
    request = StimulusRequest(bundle=url, steps=steps or (), mode=mode, viewport=viewport, scale=scale)
    run(lambda context: captures.capture(context, request, login, output))
    typer.echo(output)
