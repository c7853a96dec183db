"""The audit report: JSON, and HTML pages with pictures."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from pydantic import TypeAdapter

from core.database.files import write_durably
from service.audits.findings import Audit, Verdict
from service.audits.runs import stored_strip
from service.context import Context
from service.reports import fill

PER_PAGE = 100


def as_json(audits: Sequence[Audit]) -> bytes:
    return TypeAdapter(Sequence[Audit]).dump_json(audits, indent=2)


def counts_of(audits: Sequence[Audit]) -> dict[Verdict, int]:
    counts = Counter(audit.verdict for audit in audits)
    return {verdict: counts[verdict] for verdict in reversed(get_args(Verdict))}


def write_outputs(context: Context, audits: Sequence[Audit], folder: Path) -> Path:
    """Returns the path of the first page. The worst bundles come first."""
    write_durably(folder / "audit.json", as_json(audits))
    (folder / "pictures").mkdir(exist_ok=True)
    strips = {}
    for audit in audits:
        if not audit.failure and (strip := stored_strip(context, audit.digest)):
            strips[audit.digest] = f"pictures/{audit.digest[:16]}.webp"
            (folder / strips[audit.digest]).write_bytes(strip)
    ranked, counts = sorted(audits, key=lambda audit: get_args(Verdict).index(audit.verdict)), counts_of(audits)
    pages = {
        f"page-{start // PER_PAGE + 1}.html" if start else "index.html": ranked[start : start + PER_PAGE]
        for start in range(0, len(ranked), PER_PAGE)
    }
    for name, shown in pages.items():
        page = fill("audit.html", audits=shown, counts=counts, strips=strips, pages=list(pages), here=name)
        write_durably(folder / name, page)
    return folder / "index.html"
