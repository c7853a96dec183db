"""`fourup serve`."""

from typing import Annotated

import typer

lazy from api.server import listen, serve_on, url_of
lazy from core.settings import read_settings


def register(app: typer.Typer) -> None:
    app.command()(serve)


def serve(
    host: Annotated[str, typer.Option(help="Any address but loopback needs FOURUP_API_KEY.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    access_log: Annotated[bool, typer.Option("--access-log", help="Print a line for each request.")] = False,
) -> None:
    """Serve the HTTP API and the studio."""
    settings = read_settings()
    with listen(settings, host, port) as listener:
        typer.echo(f"fourup is at {url_of(listener)} (the API's reference is at /docs)")
        serve_on(listener, settings, access_log=access_log)
