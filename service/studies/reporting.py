"""Reports on stored studies, and their files."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from core.errors import NotFoundError
from learner.simulation.studies.rehearsal import size_power
from learner.storage.store import Store
from learner.studies.people import people_of
from learner.studies.report import Report, section_of
from learner.studies.writing.sheets import SHEETS, sheet
from packs.catalogue.store import Catalogue
from service.elicitations.result_store import ResultStore
from service.studies.running import stored_studies, study_named
lazy from learner.studies.writing.page import page  # Matplotlib would add most of a second to the server's start.

FILES = ("report.html", "report.json", *(f"{name}.csv" for name in SHEETS))


def report_on(store: Store, catalogue: Catalogue, ids: Sequence[str] = ()) -> Report:
    """Without ids: every study, and then the elicitations that are in none."""
    now, sections = datetime.now(UTC), []
    packs, recommended = catalogue.packs(), ResultStore(store.database, catalogue).recommended()
    for study in [study_named(store, id) for id in ids] or stored_studies(store).all():
        people = people_of(store.logs(study=study.id), now, recommended)
        sections.append(section_of(study, people, packs, size_power() if study.kind == "size" else ()))
    if not ids and (others := people_of((log for log in store.logs() if not log.setup.study), now, recommended)):
        sections.append(section_of(None, others, packs))
    return Report(sections=sections)


def file_of(report: Report, name: str) -> bytes:
    if name not in FILES:
        raise NotFoundError(f"A report has no file {name!r:.40}: ask for {', '.join(FILES)}.", allowed=FILES)
    if name.endswith(".csv"):
        return sheet(report, name.removesuffix(".csv"))
    return page(report) if name.endswith(".html") else report.model_dump_json(indent=2).encode()


def write_report(report: Report, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in FILES:
        (folder / name).write_bytes(file_of(report, name))
