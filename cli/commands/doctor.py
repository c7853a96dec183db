"""`fourup doctor`."""

from typing import TYPE_CHECKING

import typer

from cli import options
from cli.running import run

if TYPE_CHECKING:
    from service.context import Context


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(json: options.Json = False) -> None:
    """Check the set-up, and say how to mend what is wrong."""
    from pydantic import TypeAdapter

    from service.doctor import Check, examine

    async def work(context: "Context") -> list[Check]:
        checks = []
        async for check in examine(context):
            checks.append(check)
            if not json:
                mark = typer.style("ok    ", fg="green") if check.ok else typer.style("FAILED", fg="red")
                typer.echo(f"{mark}  {check.id:<9} {check.detail}")
        return checks

    checks = run(work)
    if json:
        typer.echo(TypeAdapter(list[Check]).dump_json(checks, indent=2))
    if not all(check.ok for check in checks):
        raise typer.Exit(2)
