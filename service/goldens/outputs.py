"""The files that a check leaves for people and for CI."""

from pathlib import Path

from core.database.files import write_durably
from service.goldens.results import Report
from service.reports import fill

_TEMPLATES = frozendict({"report.html": "goldens.html", "junit.xml": "goldens.xml", "summary.md": "goldens.md"})


def write_outputs(report: Report, folder: Path) -> Path:
    """Returns the path of the HTML report."""
    if not folder.exists():
        write_durably(folder / ".gitignore", b"*\n")
    write_durably(folder / "report.json", report.model_dump_json(indent=2).encode())
    for name, template in _TEMPLATES.items():
        write_durably(folder / name, fill(template, report=report))
    return folder / "report.html"
