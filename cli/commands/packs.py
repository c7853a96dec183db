"""`fourup packs`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from cli import options, pack_reports
from cli.groups import group
from cli.progress import progress_bar
from cli.running import run
from core.errors import InputError
lazy from core.database.access import Database
lazy from core.settings import read_settings
lazy from packs.catalogue.nearest import nearest as find
lazy from packs.catalogue.nearest import weights_with
lazy from packs.catalogue.store import Catalogue
lazy from packs.dtcg.reading import Guide
lazy from packs.gates import Report
lazy from packs.held import Held
lazy from packs.knobs import Vector
lazy from packs.limits import Limits
lazy from service.context import Context
lazy from service.packs.exports import export_as, merge_into, pack_named
lazy from service.packs.gating import Candidate, gate_all
lazy from service.packs.minting import admit, minted
lazy from service.packs.pack_import import add_pack, candidate_for, stored_candidate
lazy from service.packs.views import listing
lazy from service.stimuli.looks.held import family_named

Name = Annotated[str | None, typer.Option("--name", help="What to call the pack.")]
Replace = Annotated[bool, typer.Option("--replace", help="Take the place of your own pack of that name.")]
Ranges = Annotated[list[str] | None, typer.Option(metavar="KNOB=LOW..HIGH", help="A range, or one level.")]


def register(app: typer.Typer) -> None:
    packs = group(app, "packs")
    packs.command("list")(list_packs)
    packs.command()(check)
    packs.command("import")(import_theme)
    packs.command()(export)
    packs.command()(mint)
    packs.command()(nearest)
    packs.command()(remove)


def list_packs(json: options.Json = False) -> None:
    """List the packs, and the imported themes that have not passed."""
    pack_reports.show_listing(listing(_catalogue(), drafts=True), json)


def check(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="Files or pack names. None is the whole catalogue.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Without a browser, H is checked in part and J not at all.")] = True,
    json: options.Json = False,
) -> None:
    """Run gates A to J. Exits with 1 if a pack fails."""

    async def work(context: Context) -> list[Report]:
        found = [candidate_for(context, name) for name in files or ()]
        found = found or [stored_candidate(context, id) for id in context.catalogue.ids()]
        with progress_bar("Measuring screens") as progress:
            readable = [each for each in found if isinstance(each, Candidate)]
            gated = iter(await gate_all(context, readable, browser=browser, progress=progress))
        return [next(gated) if isinstance(each, Candidate) else each for each in found]

    reports = run(work)
    pack_reports.show_reports(reports, json)
    raise typer.Exit(0 if all(report.passed for report in reports) else 1)


def import_theme(
    file: Annotated[Path, typer.Argument(help="A stylesheet, a registry item, or a token file, folder or ZIP.")],
    name: Name = None,
    mapping: Annotated[
        list[str] | None, typer.Option("--map", metavar="ROLE=TOKEN", help="Which token is a role: primary=brand.600.")
    ] = None,
    select: Annotated[
        list[str] | None, typer.Option(metavar="THEME", help="Which theme to read, where token files hold several.")
    ] = None,
    fix: Annotated[bool, typer.Option("--fix", help="Make the smallest changes of lightness that pass.")] = False,
    stand_in: options.StandIn = False,
    replace: Replace = False,
    json: options.Json = False,
) -> None:
    """Add a theme to your catalogue. One that fails a gate is kept as a draft, and the exit status is 1."""
    guide = Guide.of(mapping or (), select or ())
    outcome = run(
        lambda context: add_pack(context, file, name=name, mend=fix, stand_in=stand_in, overwrite=replace, guide=guide)
    )
    pack_reports.show_import(outcome, json)
    raise typer.Exit(0 if outcome.admission.admitted else 1)


def export(
    name: Annotated[str, typer.Argument(help="A pack, as `fourup packs list` shows it, or its file.")],
    format: Annotated[
        str | None, typer.Option(metavar="css|css-v3|shadcn|dtcg|zip", help="Unset is css, for Tailwind v4.")
    ] = None,
    into: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Merge the pack into this stylesheet, and leave the rest of it.")
    ] = None,
) -> None:
    """Print a pack for use in a project, or merge it into the project's stylesheet."""
    if into and format:
        raise InputError("--into takes its format from the stylesheet: leave out --format.", field="format")
    if format and format.strip().lower() == "zip" and sys.stdout.isatty():
        raise InputError("A ZIP archive cannot be shown: send it to a file, with > pack.zip.", field="format")

    async def work(context: Context) -> tuple[str, ...]:
        pack = pack_named(context, name)
        if context.catalogue.shelf_of(name) == "draft":
            typer.echo(f"{name} is a draft: it has not passed the gates.", err=True)
        if into:
            return merge_into(context, pack, into)
        file = export_as(context, pack, format or "css")
        typer.echo(file.data, nl=False)
        return file.notes

    for note in run(work):
        typer.echo(note, err=True)


def mint(
    knobs: options.Knobs = None,
    brand: options.Brand = None,
    font: options.Font = None,
    name: Name = None,
    description: Annotated[str | None, typer.Option(help="Unset describes the levels.")] = None,
    replace: Replace = False,
    json: options.Json = False,
) -> None:
    """Build a pack at a vector, in a brand colour and font. If it passes every gate, it joins your catalogue."""
    vector, held = Vector.of(options.levels_of(knobs)), Held(brand, font)
    admission = run(lambda context: admit(context, minted(context, vector, held, name, description), replace=replace))
    pack_reports.show_admission(admission, json)
    raise typer.Exit(0 if admission.admitted else 1)


def nearest(
    knobs: options.Knobs = None,
    weight: Annotated[
        list[str] | None, typer.Option(metavar="KNOB=NUMBER", help="How much a knob matters. Unset is 1.")
    ] = None,
    must: Ranges = None,
    unacceptable: Ranges = None,
    font: options.Font = None,
    json: options.Json = False,
) -> None:
    """Show the three packs that are nearest to a vector, and how each differs."""
    vector = Vector.of(options.levels_of(knobs))
    limits = Limits.of({"must": _ranges(must), "unacceptable": _ranges(unacceptable)})
    weights = {knob: _number(knob, text) for knob, text in options.levels_of(weight).items()}
    weighted = weights_with(weights, font and family_named(read_settings(), font))
    pack_reports.show_shortlist(find(_catalogue().packs(), vector, weighted, limits), json)


def remove(names: Annotated[list[str], typer.Argument(metavar="NAME...")]) -> None:
    """Remove your own packs or drafts. Card URLs that show them keep working."""
    for name in names:
        _catalogue().remove(name)
        typer.echo(f"Removed {name}.")


def _catalogue() -> Catalogue:
    return Catalogue(Database.of(read_settings()))


def _ranges(pairs: list[str] | None) -> dict[str, list[list[str]]]:
    """A knob may be given several times."""
    ranges: dict[str, list[list[str]]] = {}
    for pair in pairs or ():
        for knob, span in options.levels_of([pair]).items():
            ends = span.split("..")
            ranges.setdefault(knob, []).append(ends * 2 if len(ends) == 1 else ends)
    return ranges


def _number(knob: str, text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(f"The weight of {knob} is {text!r}: give a number from 0 up.") from None
