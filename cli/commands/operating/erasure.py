"""`fourup respondents export` and `delete`, and `fourup study delete`."""

from typing import Annotated
lazy import asyncio

import typer
lazy from pydantic import TypeAdapter

from cli.groups import group
from cli.running import run
lazy from learner.log import Log
lazy from service.erasure import erase_respondent, erase_study, logs_of

Respondent = Annotated[str, typer.Argument(help="Your own id for the person.")]
Study = Annotated[str | None, typer.Option(metavar="ID", help="Only their sittings in this study.")]


def register(app: typer.Typer) -> None:
    respondents = group(app, "respondents")
    respondents.command()(export)
    respondents.command()(delete)
    group(app, "study").command("delete")(delete_study)


def export(respondent: Respondent, study: Study = None) -> None:
    """Print, as JSON, each elicitation and study sitting of one person."""
    logs = run(lambda context: asyncio.to_thread(logs_of, context, respondent, study))
    typer.echo(TypeAdapter(list[Log]).dump_json(logs, indent=2))


def delete(respondent: Respondent, study: Study = None) -> None:
    """Delete for good all that `export` prints, with the packs that were made for this person alone."""
    erased = run(lambda context: asyncio.to_thread(erase_respondent, context, respondent, study))
    typer.echo(f"Deleted {erased.elicitations:,} elicitation(s).")


def delete_study(id: Annotated[str, typer.Argument(help="As `fourup study list` shows it.")]) -> None:
    """Delete a study for good, with every sitting in it. Its link stops working."""
    erased = run(lambda context: asyncio.to_thread(erase_study, context, id))
    typer.echo(f"Deleted the study and its {erased.elicitations:,} sitting(s).")
