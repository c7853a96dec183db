"""What `fourup packs` prints, for people or as JSON."""

from collections.abc import Sequence
from typing import Any

import typer
lazy from pydantic_core import to_json

lazy from packs.catalogue.nearest import Shortlist
lazy from packs.catalogue.store import Shelf
lazy from packs.gates import Report
lazy from packs.held import Held
lazy from packs.knobs import Vector
lazy from service.packs.minting import Admission
lazy from service.packs.pack_import import PackImport
lazy from service.packs.views import PackEntry
lazy from service.stimuli.looks.held import brand_view


def show_listing(views: Sequence[PackEntry], as_json: bool) -> None:
    if as_json:
        return _print_json(views)
    width = max((len(view.id) for view in views), default=0) + 2
    for view in views:
        typer.echo(f"{view.id:<{width}}{view.shelf:<9}{view.description}")


def show_reports(reports: Sequence[Report], as_json: bool) -> None:
    if as_json:
        return _print_json(reports)
    for report in reports:
        _print_report(report)
    if len(reports) > 1:
        typer.echo(f"{sum(report.passed for report in reports)} of {len(reports)} passed.")


def show_admission(admission: Admission, as_json: bool) -> None:
    brand = brand_view(Held(admission.pack.brand, exact_brand=admission.pack.exact_brand))
    if as_json:
        return _print_json(_fields(admission, None) | {"brand_colours": brand})
    typer.echo(f"Position: {_levels(admission.pack.position)}")
    if brand and brand.note:
        typer.echo(f"{_swatch(brand.given)} -> {_swatch(brand.light)}  {brand.note}")
    _print_report(admission.report)
    typer.echo(_added(admission) if admission.admitted else "It was not added.")


def show_import(outcome: PackImport, as_json: bool) -> None:
    admission, pack = outcome.admission, outcome.admission.pack
    if as_json:
        own = {name: getattr(outcome, name) for name in ("supplied", "changes", "notes")}
        return _print_json(_fields(admission, "draft" if outcome.draft else None) | own)
    typer.echo(f"Estimated position: {_levels(pack.position)}")
    for note in outcome.notes:
        typer.echo(note)
    for mode, names in outcome.supplied.items():
        if names:
            typer.echo(f"Supplied for {mode} mode: {', '.join(names)}.")
    for change in outcome.changes:
        by = f"lightness {change.lightness:+.3f}" + (f", opacity {change.opacity:+.2f}" if change.opacity else "")
        typer.echo(f"Changed {change.token} ({change.mode}): {change.before} -> {change.after}, {by}")
    _print_report(admission.report)
    if admission.admitted:
        typer.echo(_added(admission))
    elif outcome.draft:
        typer.echo(f"Kept as a draft: preview it with --pack {pack.id}. A draft is never recommended.")
    else:
        typer.echo(f"It was not added, and your pack {pack.id} stays as it was.")
    if not outcome.changes and any(failure.gate in "CDFI" for failure in admission.report.failures):
        typer.echo("--fix makes the smallest changes of lightness that pass the colour gates.")


def show_shortlist(shortlist: Shortlist, as_json: bool) -> None:
    if as_json:
        return _print_json(shortlist)
    for match in shortlist.matches:
        typer.echo(f"{match.id} ({match.distance:.2f} away): {match.description}")
        for knob, sentence in match.knobs.items():
            typer.echo(f"  {knob:<12}{sentence}")
    if shortlist.advice:
        typer.echo(shortlist.advice)


def _print_report(report: Report) -> None:
    by_status: dict[str, list[str]] = {"failed": [], "passed": [], "not run": []}
    for gate in report.gates:
        by_status[gate.status].append(gate.id)
    typer.echo(f"{report.id}: " + "; ".join(f"{status} {' '.join(ids)}" for status, ids in by_status.items() if ids))
    for failure in report.failures:
        typer.echo(f"  {failure}")
    for note in report.notes:
        typer.echo(f"  {note}")


def _fields(admission: Admission, otherwise: Shelf | None) -> dict[str, Any]:
    view = PackEntry.of(admission.pack, "own" if admission.admitted else otherwise)
    return view.model_dump() | admission.report.model_dump() | {"admitted": admission.admitted}


def _added(admission: Admission) -> str:
    return f"Added to your catalogue: use it with --pack {admission.pack.id}."


def _swatch(colour: str) -> str:
    """A patch of the colour, on a terminal that shows colours."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"{typer.style('   ', bg=(red, green, blue))} {colour}"


def _levels(position: Vector) -> str:
    return " ".join(f"{name}={level:g}" for name, level in position.levels().items())


def _print_json(value: object) -> None:
    typer.echo(to_json(value, indent=2).decode())
