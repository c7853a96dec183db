"""`fourup corpus audit`."""

from pathlib import Path
from typing import Annotated

import typer

from cli.groups import group
from cli.options import VIEWPORT, AllowMissing, Json, Mocks, Mode, Route, Steps, Viewport
from cli.progress import progress_bar
from cli.running import run
lazy from service.audits import outputs
lazy from service.audits.findings import Audit
lazy from service.audits.runs import Scene, audit_all
lazy from service.context import Context

_COLOURS = frozendict(good="green", limited="yellow", unusable="red")


def register(app: typer.Typer) -> None:
    group(app, "corpus").command()(audit)


def audit(
    bundles: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[BUNDLE]...", help="Ids, patterns such as 'acme__*', or paths. None is the whole corpus."
        ),
    ] = None,
    folder: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="For audit.json and the HTML report.")
    ] = Path("fourup-audit"),
    viewport: Viewport = VIEWPORT,
    mode: Mode = None,
    path: Route = None,
    steps: Steps = None,
    mocks: Mocks = None,
    allow_missing: AllowMissing = None,
    again: Annotated[bool, typer.Option("--again", help="Also audit what has been audited before.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 unless every verdict is good.")] = False,
    as_json: Json = False,
) -> None:
    """Measure which knobs show on each bundle, and what is wrong with it. A run that is cut off resumes."""
    scene = Scene(
        viewport=viewport, mode=mode, allow_missing=allow_missing or [], path=path, steps=steps or [], mocks=mocks
    )

    async def work(context: Context) -> tuple[list[Audit], Path]:
        with progress_bar("Auditing") as progress:
            audits = await audit_all(context, bundles or (), Path.cwd(), progress, again=again, scene=scene)
        return audits, outputs.write_outputs(context, audits, folder)

    audits, page = run(work)
    if as_json:
        typer.echo(outputs.as_json(audits))
    else:
        for found in audits:
            _print(found)
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in outputs.counts_of(audits).items())
        typer.echo(f"\n{counts}. The report is {page}")
    raise typer.Exit(int(strict and any(found.verdict != "good" for found in audits)))


def _print(found: Audit) -> None:
    verdict = typer.style(f"{found.verdict:9}", fg=_COLOURS[found.verdict])
    strengths = "  ".join(f"{knob} {effect.strength:.1f}" for knob, effect in found.knobs.items())
    typer.echo(f"{verdict} {found.id}")
    for line in filter(None, (strengths, *(found.reasons if found.verdict != "good" else ()))):
        # A script's error is the bundle's own text, and must not steer the terminal.
        typer.echo(f"{'':12}{''.join(filter(str.isprintable, line))}")
