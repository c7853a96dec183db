"""`fourup study ratings`."""

from pathlib import Path
from typing import Annotated

import typer

from cli.groups import group
from cli.options import JOBS, Jobs, Json
from cli.progress import progress_bar
lazy from core.errors import InputError
lazy from learner.simulation.ratings.plots import draw
lazy from learner.simulation.ratings.study import PARTS, markdown, simulate


def register(app: typer.Typer) -> None:
    group(app, "study").command()(ratings)


def ratings(
    parts: Annotated[
        list[str] | None,
        typer.Argument(help="Any of tastes, regions, reranking, contexts, second-context and top-ups. Unset is all."),
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, max=10_000, help="Simulated people in each part.")] = 20,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same figures.")] = 0,
    jobs: Jobs = JOBS,
    plot: Annotated[Path | None, typer.Option(dir_okay=False, help="A PNG file for the curves of `tastes`.")] = None,
    as_json: Json = False,
) -> None:
    """Simulate ratings, reranking, contexts and top-ups, beside baselines. Exits with 1 if a target is missed."""
    wanted = list(dict.fromkeys(part.strip().lower() for part in parts or PARTS))
    if unknown := [part for part in wanted if part not in PARTS]:
        raise InputError(f"There is no part {unknown[0]!r}: give any of {', '.join(PARTS)}.", allowed=PARTS)
    if plot:
        if "tastes" not in wanted or plot.suffix.lower() != ".png":
            raise InputError("--plot draws the part `tastes` as a PNG: run that part, and give a name ending in .png.")
        plot.parent.mkdir(parents=True, exist_ok=True)
    with progress_bar("Simulating") as progress:
        found = simulate(wanted, seeds=seeds, seed=seed, jobs=jobs, progress=progress)
    typer.echo(found.model_dump_json(indent=2) if as_json else markdown(found))
    if plot:
        draw(found, plot)
    raise typer.Exit(1 if found.failed else 0)
