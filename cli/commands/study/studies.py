"""`fourup study create`, `list`, `report` and `rehearse`."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated

import typer

from cli import options
from cli.groups import group
from cli.progress import progress_bar
from cli.running import run
lazy from learner.simulation.studies import verdicts
lazy from learner.simulation.studies.populations import CONTRASTS
lazy from learner.studies.report import Report
lazy from learner.studies.writing.text import summary
lazy from packs.catalogue.store import Catalogue
lazy from service.context import Context
lazy from service.elicitations.running import open_elicitations
lazy from service.studies.reporting import report_on, write_report
lazy from service.studies.running import Studies, StudyRequest, StudyView

KINDS = "tolerance, stability, correlation, size, format, neighbours, holdout or fragments"
Folder = Annotated[Path, typer.Option("--output", "-o", file_okay=False, help="The folder for the HTML, JSON and CSV.")]


def register(app: typer.Typer) -> None:
    study = group(app, "study")
    study.command()(create)
    study.command("list")(list_studies)
    study.command()(report)
    study.command()(rehearse)


def create(
    kind: Annotated[str, typer.Argument(help=f"One of {KINDS}.")],
    name: Annotated[str | None, typer.Option(help="For reports. Participants do not see it.")] = None,
    brand: options.Brand = None,
    font: options.Font = None,
    industry: Annotated[str | None, typer.Option(help="A regulated one starts at low chroma.")] = None,
    bundles: options.Screens = None,
    max_people: Annotated[
        int | None, typer.Option(help="The link stops working after this many. Unset is 500.")
    ] = None,
    retest_days: Annotated[float | None, typer.Option(help="For stability. Unset is 14.")] = None,
    default_pack: Annotated[str | None, typer.Option(help="For holdout. Unset follows the industry.")] = None,
    as_json: options.Json = False,
) -> None:
    """Set up a study, and print the link for its participants."""
    given = {"name": name, "max_people": max_people, "retest_days": retest_days, "default_pack": default_pack}
    request = StudyRequest(
        kind=kind,
        elicitation={"brand": brand, "font": font, "industry": industry, "bundles": bundles},
        **{field: value for field, value in given.items() if value is not None},
    )
    view = _with_studies(lambda studies: studies.create(request))
    typer.echo(view.model_dump_json(indent=2) if as_json else f"{_line(view)}\n{view.rule}")
    if view.link.startswith("/"):
        typer.echo("Put the server's address before the link, or set FOURUP_PUBLIC_URL.", err=True)


def list_studies(as_json: options.Json = False) -> None:
    """List the studies, with how many people have joined."""
    views = _with_studies(lambda studies: studies.all())
    if as_json:
        return typer.echo(json.dumps([view.model_dump() for view in views], indent=2))
    typer.echo("\n".join(map(_line, views)) or "There are no studies yet. `fourup study create` starts one.")


def report(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Unset is all that is stored.")] = None,
    output: Folder = Path("report"),
    as_json: options.Json = False,
) -> None:
    """Give each study's estimate, interval and verdict. Exits with 1 if a study fails."""

    async def work(studies: Studies) -> Report:
        return report_on(studies.store, studies.context.catalogue, ids or ())

    found = _with_studies(work)
    write_report(found, output)
    typer.echo(found.model_dump_json(indent=2) if as_json else summary(found))
    typer.echo(f"Wrote {output / 'report.html'}, with JSON and CSV beside it.", err=True)
    raise typer.Exit(1 if found.failed else 0)


def rehearse(
    kinds: Annotated[list[str] | None, typer.Argument(metavar="[KIND]...", help="Unset is all eight.")] = None,
    repeats: Annotated[int, typer.Option(min=1, max=1000, help="How often, each time with new clients.")] = 1,
    seed: options.Seed = 0,
    jobs: options.Jobs = options.JOBS,
    output: Folder = Path("rehearsal"),
) -> None:
    """Run studies on simulated clients who must pass and who must fail, and write the first run's report."""
    wanted = [StudyRequest(kind=kind).kind for kind in kinds or CONTRASTS]
    output.mkdir(parents=True, exist_ok=True)
    with progress_bar("Rehearsing") as progress:
        processes = min(repeats, jobs)
        reports = verdicts.rehearsals(wanted, Catalogue().packs(), range(seed, seed + repeats), processes, progress)
    write_report(reports[0], output)
    typer.echo(f"These are simulated clients, not people.\n\n{verdicts.markdown(wanted, reports)}")
    typer.echo(f"Wrote {output / 'report.html'}, with JSON and CSV beside it.", err=True)


def _with_studies[T](work: Callable[[Studies], Awaitable[T]]) -> T:
    async def opened(context: Context) -> T:
        async with open_elicitations(context) as elicitations:
            return await work(Studies(elicitations))

    return run(opened)


def _line(view: StudyView) -> str:
    return f"{view.name} ({view.kind}): {view.joined} joined, {view.needed} needed. {view.link}"
