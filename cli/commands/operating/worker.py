"""`fourup worker`."""

from typing import Annotated
lazy import asyncio

import typer

lazy from core.settings import read_settings
lazy from worker.fleet.process import problem_here, run


def register(app: typer.Typer) -> None:
    app.command()(worker)


def worker(
    check: Annotated[
        bool, typer.Option("--check", help="Start nothing. Exit with 0 if a worker on this host is in the fleet.")
    ] = False,
) -> None:
    """Render for the API nodes that share FOURUP_REDIS_URL. One worker uses all of a machine's cores."""
    if not check:
        run(read_settings())
    elif problem := asyncio.run(problem_here(read_settings())):
        typer.echo(problem, err=True)
        raise typer.Exit(1)
