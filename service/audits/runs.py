"""Auditing many bundles. Each audit is stored as it ends, so a run that is cut off resumes."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from core.errors import BrowserLostError, InputError
from service.audits.examination import examine
from service.audits.findings import FORMAT, Audit
from service.context import Context
from service.pool import Progress, finished
from service.stimuli.jobs import job_for
from service.stimuli.requests import StimulusRequest

# A bundle's share of the jobs in flight. It holds three pages, and more bundles at once would evict each other's.
_JOBS_PER_BUNDLE = 6


@dataclass(frozen=True)
class _Subject:
    id: str
    digest: str
    folder: Path | None = None
    """Set where the id is a path, relative to it."""


async def audit_all(
    context: Context, names: Sequence[str], folder: Path, progress: Progress, *, again: bool = False
) -> list[Audit]:
    """Audit these ids, patterns of ids or paths, or with none the whole corpus. Stored audits are used again."""
    subjects = await _subjects(context, names, folder)
    environment = (await context.renders.environment()).id
    audits = {
        subject.digest: stored
        for subject in subjects
        if not again and (stored := stored_audit(context, subject.digest)) and stored.environment == environment
    }
    waiting = {subject.digest: subject for subject in subjects if subject.digest not in audits}.values()
    total = len(audits) + len(waiting)

    async def audit(subject: _Subject) -> Audit:
        try:
            return await audit_one(context, subject.id, subject.digest, subject.folder)
        except BrowserLostError as error:
            # Another bundle may have been the cause, so this is not stored, and the next run tries again.
            return Audit(id=subject.id, digest=subject.digest, environment=environment, failure=str(error))

    progress(len(audits), total)
    async for made in finished(waiting, audit, max(2, context.renders.window // _JOBS_PER_BUNDLE)):
        audits[made.digest] = made
        progress(len(audits), total)
    return [audits[subject.digest].model_copy(update={"id": subject.id}) for subject in subjects]


async def audit_one(context: Context, id: str, digest: str, folder: Path | None = None) -> Audit:
    """Audit a bundle now, and store that under its digest. Only with a `folder` may the id be a path."""
    findings, strip = await examine(context, await job_for(context, StimulusRequest(bundle=id), folder))
    audit = Audit(id=id, digest=digest, environment=(await context.renders.environment()).id, **dict(findings))
    await asyncio.to_thread(_store, context, audit, strip)
    return audit


def stored_audit(context: Context, digest: str) -> Audit | None:
    if (text := context.corpus.audit(digest)) is None:
        return None
    fields = json.loads(text)
    if fields.get("format", 0) > FORMAT:
        raise InputError(f"A stored audit has format {fields['format']}, newer than {FORMAT}: upgrade fourup.")
    return Audit.model_validate(fields) if fields.get("format") == FORMAT else None


def stored_strip(context: Context, digest: str) -> bytes | None:
    return context.database.files("audits").get(f"{digest}.webp")


async def _subjects(context: Context, names: Sequence[str], folder: Path) -> list[_Subject]:
    digests = {entry.id: entry.digest for entry in context.corpus.page().entries}
    subjects = []
    for name in names or ["*"]:
        if name in digests or not {"*", "?"} & set(name):
            job = await job_for(context, StimulusRequest(bundle=name), folder)
            is_stored = name in digests and not (folder / name).exists()
            subjects.append(_Subject(name, digests[name] if is_stored else job.bundle, folder))
        elif matching := [_Subject(id, digest) for id, digest in digests.items() if fnmatchcase(id, name)]:
            subjects += matching
        else:
            raise InputError(f"{name!r} matches no id: `fourup corpus list` lists them.", field="bundle")
    return list({subject.id: subject for subject in subjects}.values())


def _store(context: Context, audit: Audit, strip: bytes | None) -> None:
    if strip:
        context.database.files("audits").put(f"{audit.digest}.webp", strip)
    context.corpus.record_audit(audit.digest, audit.verdict, audit.visible_knobs, audit.model_dump_json())
