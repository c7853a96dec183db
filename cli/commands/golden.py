"""`fourup golden update` and `fourup golden check`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from cli.groups import group
from cli.options import Json
from cli.progress import progress_bar
from cli.running import run
lazy from service.goldens import runs
lazy from service.goldens.config import Config, read_config
lazy from service.goldens.outputs import write_outputs
lazy from service.goldens.results import Report
lazy from service.goldens.selection import Selection
lazy from service.goldens.shots import REPORT_FOLDER

MOST_REASONS = 12

Filters = Annotated[
    list[str] | None, typer.Argument(metavar="[FILTER]...", help="Only the pictures whose name holds one of these.")
]
ConfigFile = Annotated[Path, typer.Option("--config", help="The file that lists the suites.")]
BaselinesFolder = Annotated[Path | None, typer.Option(metavar="DIR", help="In place of the config's folder.")]
Shard = Annotated[str | None, typer.Option(metavar="I/N", help="Only the Ith of N shares of the work.")]


def register(app: typer.Typer) -> None:
    golden = group(app, "golden")
    golden.command()(update)
    golden.command()(check)


def update(
    filters: Filters = None,
    config: ConfigFile = Path("fourup.toml"),
    baselines: BaselinesFolder = None,
    shard: Shard = None,
    as_json: Json = False,
) -> None:
    """Write the baselines that are new or changed, and remove the orphans."""
    read, selection = _config(config, baselines), Selection.of(filters or (), shard)
    with progress_bar("Updating") as progress:
        report = run(lambda context: runs.update(context, read, selection, progress))
    _end(report, as_json, [f"The baselines are in {read.baselines}"])


def check(
    filters: Filters = None,
    config: ConfigFile = Path("fourup.toml"),
    baselines: BaselinesFolder = None,
    against: Annotated[
        str | None, typer.Option(metavar="GIT_REF", help="Compare with that commit's inputs, and use no baselines.")
    ] = None,
    shard: Shard = None,
    folder: Annotated[
        Path | None,
        typer.Option(
            "--report",
            metavar="DIR",
            help="For report.html, report.json, junit.xml and summary.md. [default: fourup-report, beside the config]",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Compare every picture with its baseline. Exits 1 if one is changed, missing or orphaned."""
    read, selection = _config(config, baselines), Selection.of(filters or (), shard)
    with progress_bar("Checking") as progress:
        report = run(lambda context: runs.check(context, read, selection, progress, against))
    page = write_outputs(report, folder or read.folder / REPORT_FOLDER)
    _end(report, as_json, [] if report.ok else [f"The pictures are in {page}", *report.advice])


def _config(path: Path, baselines: Path | None) -> Config:
    config = read_config(path)
    return replace(config, baselines=baselines) if baselines else config


def _end(report: Report, as_json: bool, closing: list[str]) -> None:
    if as_json:
        typer.echo(report.model_dump_json(indent=2))
    else:
        for results in report.groups:
            for result in results:
                outcome = typer.style(f"{result.outcome:11}", fg="green" if result.ok else "red")
                typer.echo(f"{outcome} {result.id}  {result.what}".rstrip())
            reasons = results[0].why
            if more := reasons[MOST_REASONS:]:
                reasons[MOST_REASONS:] = [f"and {len(more)} more"]
            typer.echo("".join(f"{'':14}{reason}\n" for reason in reasons))
        typer.secho(f"{report.summary}.", bold=True)
        for line in closing:
            typer.echo(line)
    raise typer.Exit(0 if report.ok else 1)
