"""`fourup knobs`."""

import typer

from cli import options


def register(app: typer.Typer) -> None:
    app.command()(knobs)


def knobs(json: options.Json = False) -> None:
    """List the knobs and their levels."""
    from json import dumps

    from packs.knobs import KNOBS

    if json:
        typer.echo(dumps([{"id": name, **vars(knob)} for name, knob in KNOBS.items()], indent=2))
        return
    for name, knob in KNOBS.items():
        levels = ", ".join(f"{number} {level}" for number, level in enumerate(knob.levels))
        typer.echo(f"{name:<12}{knob.moves}\n{'':<12}{levels}{'' if knob.ordered else ' (no order, no decimals)'}")
