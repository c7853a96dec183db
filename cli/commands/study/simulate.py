"""`fourup study simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from cli.groups import group
from cli.options import JOBS, Jobs, Json
from cli.progress import progress_bar
lazy from core.database.access import Database
lazy from core.settings import read_settings
lazy from learner.simulation import plots, study, tables
lazy from packs.catalogue.store import Catalogue


def register(app: typer.Typer) -> None:
    group(app, "study").command()(simulate)


def simulate(
    clients: Annotated[int, typer.Option(min=1, max=100_000, help="Simulated clients in each condition.")] = 500,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same figures.")] = 0,
    sweeps: Annotated[bool, typer.Option(help="Also vary the error rate and the clients' choice rule.")] = True,
    jobs: Jobs = JOBS,
    output: Annotated[
        Path, typer.Option("--output", "-o", file_okay=False, help="The folder for the tables, the plots and the JSON.")
    ] = Path("simulation"),
    as_json: Json = False,
) -> None:
    """Put simulated clients through elicitations, beside baselines. Exits with 1 if a target is missed."""
    packs = Catalogue(Database.of(read_settings())).packs()
    output.mkdir(parents=True, exist_ok=True)
    with progress_bar("Simulating") as progress:
        found = study.simulate(
            study.conditions(sweeps=sweeps),
            packs,
            clients=clients,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
    text, data = tables.markdown(found), found.model_dump_json(indent=2)
    (output / "simulation.md").write_text(f"{text}\n![The tables above, as plots](simulation.png)\n")
    (output / "simulation.json").write_text(data)
    plots.draw(found, output / "simulation.png")
    typer.echo(data if as_json else text)
    typer.echo(f"Wrote simulation.md, simulation.png and simulation.json to {output}.", err=True)
    raise typer.Exit(1 if found.failed else 0)
