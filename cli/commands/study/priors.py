"""`fourup study fit`, `stimuli` and `savings`."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from cli import options
from cli.groups import group
from cli.progress import progress_bar
from cli.running import run
from core.errors import InputError
lazy from core.settings import read_settings
lazy from learner.population.stored import Fit, use_fit
lazy from learner.population.summary import summary
lazy from learner.simulation.studies import savings as simulation
lazy from learner.storage.store import Store
lazy from packs.catalogue.store import Catalogue
lazy from service.elicitations.starting import StartRequest
lazy from service.studies.priors import fit_population, write_stimuli


def register(app: typer.Typer) -> None:
    for command in (fit, stimuli, savings):
        group(app, "study").command()(command)


def fit(
    scores: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The list from `fourup study stimuli`, with its scores.")
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the default prior.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the fit, and keep the prior that is in use.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Learn the population's taste from stored elicitations, as the prior that new ones start from."""
    if reset and scores:
        raise InputError("--reset drops the scores that --scores would add: give one of them.")
    settings = read_settings()
    with closing(Store(settings.home, settings.database_url)) as store:
        found = Fit() if reset else fit_population(store, scores)
        if not dry_run:
            use_fit(store, found)
    typer.echo(found.model_dump_json(indent=2) if as_json else summary(found))
    typer.echo("Nothing was changed." if dry_run else "New elicitations start from this prior.", err=True)


def stimuli(
    output: Annotated[Path, typer.Option("--output", "-o", file_okay=False, help="The folder to write to.")],
    count: Annotated[int, typer.Option(min=1, max=20_000, help="Pictures. A fit needs 60 or more.")] = 240,
    bundles: options.Screens = None,
    brand: options.Brand = None,
    font: options.Font = None,
    mode: Annotated[str, typer.Option(metavar="light|dark")] = "light",
    viewport: options.Viewport = options.VIEWPORT,
    seed: options.Seed = 0,
) -> None:
    """Write pictures from all over the knob space, and a list for an outside predictor to score."""
    request = StartRequest(
        bundles=bundles, brand=brand, font=font, mode=mode, viewport=viewport, seed=seed, prefetch=False
    )
    with progress_bar("Rendering") as progress:
        listing = run(lambda context: write_stimuli(context, request, count, output, progress))
    typer.echo(listing)
    typer.echo(f"Fill in its score column, higher for better. Then: fourup study fit --scores {listing}", err=True)


def savings(
    fitted: Annotated[int, typer.Option(min=1, max=100_000, help="Simulated clients that a prior is fitted on.")] = 100,
    clients: Annotated[int, typer.Option(min=2, max=100_000, help="Others, that it is tried on.")] = 200,
    seed: options.Seed = 0,
    jobs: options.Jobs = options.JOBS,
    as_json: options.Json = False,
) -> None:
    """Show on simulated populations how many rounds a fitted prior saves."""
    with progress_bar("Simulating") as progress:
        found = simulation.savings(
            Catalogue().packs(), fitted=fitted, clients=clients, seed=seed, jobs=jobs, progress=progress
        )
    if as_json:
        return typer.echo(json.dumps([it.model_dump() for it in found], indent=2))
    typer.echo(f"These are simulated clients, not people.\n\n{simulation.markdown(found)}")
