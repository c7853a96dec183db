"""`fourup knobs`."""

lazy from json import dumps

import typer

from cli import options
lazy from packs.knobs import KNOBS


def register(app: typer.Typer) -> None:
    app.command()(knobs)


def knobs(json: options.Json = False) -> None:
    """List the knobs and their levels."""
    if json:
        typer.echo(dumps([{"id": name, **vars(knob)} for name, knob in KNOBS.items()], indent=2))
        return
    for name, knob in KNOBS.items():
        levels = ", ".join(f"{number} {level}" for number, level in enumerate(knob.levels))
        typer.echo(f"{name:<12}{knob.moves}\n{'':<12}{levels}{'' if knob.ordered else ' (no order, no decimals)'}")
