"""`fourup corpus add`, `list`, `rename` and `remove`."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from cli import options
from cli.groups import group
from cli.options import Json
from cli.progress import progress_bar
from cli.running import run
lazy from core.settings import read_settings
lazy from corpus.storage.store import Corpus
lazy from service.bundles import Search
lazy from service.erasure import remove_bundles
lazy from service.sites import PagesRequest, choice_of

_NAMED = 20  # Past this many bundles, an import names only those that failed or got another id.


def register(app: typer.Typer) -> None:
    commands = group(app, "corpus")
    commands.command()(add)
    commands.command("list")(list_bundles)
    commands.command()(rename)
    commands.command()(remove)


def add(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="HTML files, bundle folders, built sites, harvests or ZIPs.")
    ],
    routes: Annotated[
        list[str] | None,
        typer.Option("--path", metavar="/ROUTE", help="A route or a story to add. Unset is all that have a file."),
    ] = None,
    steps: options.Steps = None,
    state: Annotated[str, typer.Option(metavar="NAME", help="What to call the state that the steps lead to.")] = "",
    mocks: options.Mocks = None,
    allow_missing: options.AllowMissing = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace a bundle of the same name that came from elsewhere.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Import bundles. One that cannot be read is reported, and the rest go in.

    Exits 1 if some failed, and 2 if all did.
    """
    corpus = _corpus()
    choice = choice_of(
        corpus, PagesRequest(paths=routes, steps=steps, state=state, mocks=mocks, allow_missing=allow_missing)
    )
    with progress_bar("Importing") as progress:
        outcomes = list(corpus.add(paths, progress, replaces=replace, choice=choice))
    counts = Counter(outcome.status for outcome in outcomes)
    for outcome in outcomes:
        if outcome.problem:
            typer.echo(f"{'failed':<10} {outcome.problem}", err=True)
        elif outcome.namesake and not as_json:
            typer.echo(f"{outcome.status:<10} {outcome.id} ({outcome.namesake} is another bundle; see --replace)")
        elif len(outcomes) <= _NAMED and not as_json:
            typer.echo(f"{outcome.status:<10} {outcome.id}")
    if as_json:
        typer.echo(json.dumps([vars(outcome) for outcome in outcomes], indent=2))
    elif len(outcomes) > 1:
        typer.echo(", ".join(f"{count:,} {status}" for status, count in sorted(counts.items())))
    if counts["failed"]:
        raise typer.Exit(2 if counts["failed"] == len(outcomes) else 1)


def list_bundles(
    command: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", help="Words to search for.")] = None,
    tag: str | None = None,
    archetype: str | None = None,
    kind: Annotated[str | None, typer.Option(metavar="screen|component|fragment")] = None,
    verdict: Annotated[str | None, typer.Option(metavar="good|limited|unusable|unaudited")] = None,
    knob: Annotated[str | None, typer.Option(metavar="NAME", help="A knob that the audit found visible.")] = None,
    builtin: Annotated[bool | None, typer.Option("--builtin/--imported")] = None,
    as_json: Json = False,
) -> None:
    """List the built-in and the imported bundles."""
    filters = {name: value for name, value in command.params.items() if name in Search.model_fields}
    entries = Search(q=" ".join(words or ()), **filters).of(_corpus()).entries
    if as_json:
        typer.echo(json.dumps([vars(entry) for entry in entries], indent=2))
    elif entries:
        width = max(len(entry.id) for entry in entries)
        typer.echo("\n".join(f"{e.id:<{width}}  {e.kind:<9}  {e.verdict or 'unaudited':<9}  {e.name}" for e in entries))
    else:
        audit = " `fourup corpus audit` finds verdicts and visible knobs." if knob or verdict else ""
        typer.echo(f"No bundle matches.{audit}", err=True)


def rename(id: str, name: str) -> None:
    """Give an imported bundle another name. Its id stays."""
    typer.echo(f"{'renamed':<10} {id} to {_corpus().rename(id, name).name}")


def remove(
    ids: Annotated[list[str], typer.Argument(metavar="ID...")],
    force: Annotated[bool, typer.Option("--force", help="Even if unfinished work uses them.")] = False,
) -> None:
    """Erase imported bundles, their earlier versions and their pictures. Card URLs that showed them stop working."""
    run(lambda context: remove_bundles(context, ids, force=force))
    for id in ids:
        typer.echo(f"{'removed':<10} {id}")


def _corpus() -> Corpus:
    return Corpus.of(read_settings())
