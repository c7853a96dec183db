"""`fourup elicitations list`, `delete` and `webhook-secret`."""

from typing import Annotated
lazy import asyncio

import typer
lazy from pydantic import TypeAdapter

from cli.groups import group
from cli.options import Json
from cli.running import run
lazy from core.settings import read_settings
lazy from service.clients.listing import ClientSearch, ElicitationSummary, page_of
lazy from service.clients.webhook import secret_of
lazy from service.elicitations.running import Elicitations

_LEARNED = frozendict(nothing="nothing learned", some="partly learned", enough="finished")


def register(app: typer.Typer) -> None:
    commands = group(app, "elicitations")
    commands.command("list")(list_elicitations)
    commands.command()(delete)
    commands.command()(webhook_secret)


def list_elicitations(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", help="Words to search for.")] = None,
    limit: int = 25,
    offset: int = 0,
    as_json: Json = False,
) -> None:
    """List clients with their progress and results, newest first."""
    search = ClientSearch(q=" ".join(words or ()), limit=limit, offset=offset)
    page = run(lambda context: asyncio.to_thread(page_of, Elicitations(context), search))
    rows = list(map(_row, page.summaries))
    if as_json:
        typer.echo(TypeAdapter(list[ElicitationSummary]).dump_json(page.summaries, indent=2))
    elif rows:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        typer.echo("\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows))
    else:
        typer.echo(f"Only {page.total:,} match." if page.total else "No elicitation matches.", err=True)
    if (shown := offset + limit) < page.total:
        typer.echo(f"There are {page.total - shown:,} more: add --offset {shown}.", err=True)


def delete(id: Annotated[str, typer.Argument(help="As `fourup elicitations list` shows it.")]) -> None:
    """Delete an elicitation for good, with its answers and packs. Its link stops working."""
    run(lambda context: Elicitations(context).delete(id))
    typer.echo("Deleted.")


def webhook_secret() -> None:
    """Print the secret with which a receiver checks the notices of FOURUP_WEBHOOK_URL."""
    typer.echo(secret_of(read_settings()))


def _row(it: ElicitationSummary) -> tuple[str, ...]:
    state = _LEARNED[it.result.learned] if it.result else f"{it.answered} answered"
    pack = it.result.pack.id if it.result and it.result.pack and it.result.learned != "nothing" else None
    limited = ",".join(it.limits.must | it.limits.unacceptable)
    cells = (it.label or it.respondent, it.context, it.brand, limited and f"limits:{limited}", state, pack)
    return (it.id, f"{it.started:%Y-%m-%d}", *(cell or "-" for cell in cells))
