"""`fourup doctor`."""

import typer
lazy from pydantic import TypeAdapter

from cli import options
from cli.running import run
lazy from service.context import Context
lazy from service.doctor import Check, examine


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(json: options.Json = False) -> None:
    """Check the set-up, and say how to mend what is wrong."""

    async def work(context: Context) -> list[Check]:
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
