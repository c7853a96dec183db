"""`fourup render`, `set` and `sweep`. Their options reach the request by name, through `options.fields_of`."""

from pathlib import Path
from typing import Annotated

import typer

from cli import options
from cli.running import run
lazy from renderer.job import Job
lazy from service.context import Context
lazy from service.sets import building
lazy from service.sets.contact_sheets import draw_sheet
lazy from service.sets.manifests import Manifest, write_set
lazy from service.sets.sweeps import SweepRequest, plan_sweep
lazy from service.stimuli.captures import captured, with_capture
lazy from service.stimuli.inspection import note_on_gaps
lazy from service.stimuli.jobs import job_for, notes_on
lazy from service.stimuli.requests import StimulusRequest

Picture = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Ends in .png, .webp or .jpg.")]


def register(app: typer.Typer) -> None:
    app.command()(render)
    app.command("set")(make_set)
    app.command()(sweep)


def render(
    command: typer.Context,
    bundle: options.Bundle,
    output: Picture,
    knobs: options.Knobs = None,
    path: options.Route = None,
    steps: options.Steps = None,
    mocks: options.Mocks = None,
    login: options.Login = None,
    allow_missing: options.AllowMissing = None,
    pack: options.Pack = None,
    theme: options.Theme = None,
    stand_in: options.StandIn = False,
    brand: options.Brand = None,
    font: options.Font = None,
    mode: options.Mode = None,
    viewport: options.Viewport = options.VIEWPORT,
    scale: options.Scale = 1,
    full_page: options.FullPage = False,
    thumbnail: options.Thumbnail = None,
    shell: options.Shell = False,
) -> None:
    """Render one picture. A knob that is not set is left as the bundle has it."""
    request = StimulusRequest(**options.fields_of(command, "output", "login"), format=options.format_of(output))

    async def work(context: Context) -> bytes:
        _print_notes(context, request)
        async with captured(context, request, login) as stored:
            job = await job_for(context, stored, Path())
        picture = await context.renders.get(job)
        await _print_gaps(context, job)
        return picture

    _write(output, run(work))


def make_set(
    command: typer.Context,
    bundle: options.Bundle,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    vary: Annotated[list[str] | None, typer.Option(metavar="KNOB", help="A knob under test.")] = None,
    knobs: options.Knobs = None,
    vectors: Annotated[
        list[str] | None, typer.Option("--card", metavar="NAME=VALUE,...", help="Your own card. Give four.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Shuffles the cards.")] = None,
    control: Annotated[
        str, typer.Option(metavar="enforce|report|off", help="Refuse a failed check, report it, or measure nothing.")
    ] = "enforce",
    path: options.Route = None,
    steps: options.Steps = None,
    mocks: options.Mocks = None,
    login: options.Login = None,
    allow_missing: options.AllowMissing = None,
    pack: options.Pack = None,
    theme: options.Theme = None,
    stand_in: options.StandIn = False,
    brand: options.Brand = None,
    font: options.Font = None,
    mode: options.Mode = None,
    viewport: options.Viewport = options.VIEWPORT,
    scale: options.Scale = 1,
    full_page: options.FullPage = False,
    thumbnail: options.Thumbnail = None,
    format: Annotated[str, typer.Option(metavar="png|webp|jpg", help="Of the four pictures.")] = "png",
    shell: options.Shell = False,
    json: options.Json = False,
) -> None:
    """Write four controlled cards, a contact sheet and a manifest."""
    cards = [options.levels_of([card]) for card in vectors] if vectors else None
    request = building.SetRequest(**options.fields_of(command, "output", "login", "json", "vectors"), vectors=cards)

    async def work(context: Context) -> Manifest:
        _print_notes(context, request)
        stored = await with_capture(context, request, login, output / "page")
        made = await building.make_set(context, stored, folder=Path())
        await _print_gaps(context, made.jobs[0])
        return await write_set(context, stored, made, output)

    manifest = run(work)
    lines = [f"{output / card.file}  {card.label}" for card in manifest.cards]
    typer.echo(manifest.model_dump_json(indent=2) if json else "\n".join([*lines, str(output / manifest.sheet)]))
    for problem in manifest.control.problems if manifest.control else ():
        typer.echo(f"Warning: {problem}", err=True)
    if manifest.control and manifest.control.webgl:
        typer.echo(f"Note: WebGL covers {manifest.control.webgl:.0%} of the picture, and no knob reaches it.", err=True)


def sweep(
    command: typer.Context,
    bundle: options.Bundle,
    output: Picture,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KNOB", help="One gives its levels, two a grid, none a step down and up for every knob."),
    ] = None,
    knobs: options.Knobs = None,
    path: options.Route = None,
    steps: options.Steps = None,
    mocks: options.Mocks = None,
    login: options.Login = None,
    allow_missing: options.AllowMissing = None,
    pack: options.Pack = None,
    theme: options.Theme = None,
    stand_in: options.StandIn = False,
    brand: options.Brand = None,
    font: options.Font = None,
    mode: options.Mode = None,
    viewport: options.Viewport = options.VIEWPORT,
    scale: options.Scale = 1,
    full_page: options.FullPage = False,
    thumbnail: options.Thumbnail = None,
    shell: options.Shell = False,
) -> None:
    """Write a contact sheet of what the knobs do to a bundle."""
    request, format = SweepRequest(**options.fields_of(command, "output", "login")), options.format_of(output)

    async def work(context: Context) -> bytes:
        _print_notes(context, request)
        async with captured(context, request, login) as stored:
            return await draw_sheet(context, await plan_sweep(context, stored, Path()), format)

    _write(output, run(work))


def _print_notes(context: Context, request: StimulusRequest) -> None:
    for note in notes_on(context, request, Path()):
        typer.echo(f"Note: {note}", err=True)


async def _print_gaps(context: Context, job: Job) -> None:
    if note := await note_on_gaps(context, job):
        typer.echo(f"Note: {note}", err=True)


def _write(file: Path, picture: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(picture)
    typer.echo(file)
