"""`fourup openapi`."""

lazy import json

import typer

lazy from api.app import openapi_document


def register(app: typer.Typer) -> None:
    app.command()(openapi)


def openapi() -> None:
    """Print the HTTP API's OpenAPI document, without starting a server."""
    typer.echo(json.dumps(openapi_document(), indent=2))
