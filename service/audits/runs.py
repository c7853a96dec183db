"""Auditing many bundles. Each audit is stored as it ends, so a run that is cut off resumes."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from core.errors import BrowserLostError, InputError
from service.audits.examination import examine
from service.audits.findings import FORMAT, Audit, scene_name
from service.context import Context
from service.pool import Progress, finished
from service.stimuli.jobs import job_for
from service.stimuli.requests import StimulusRequest

# A bundle's share of the jobs in flight. It holds three pages, and more bundles at once would evict each other's.
_JOBS_PER_BUNDLE = 6


class Scene(BaseModel):
    """How to show the bundles that are audited."""

    model_config = ConfigDict(frozen=True)

    viewport: str = Field("1440x900", description="WIDTHxHEIGHT in CSS pixels.")
    mode: str | None = Field(None, description="`light` or `dark`. Unset is each bundle as drawn.")
    allow_missing: list[str] = Field([], description="What a page may lack and still be rendered.")
    path: str | None = Field(None, description="A page or a route of the bundle's site, or a story's id.")
    steps: list[str] = Field([], description="What to do first, such as `click #more`.")
    mocks: str | None = Field(None, description="The id of stored answers to the page's requests.")

    @property
    def alters_bundle(self) -> bool:
        """Then what is audited has a digest of its own, and the bundle keeps its audit."""
        return bool(self.allow_missing or self.path or self.steps or self.mocks)

    def request(self, bundle: str) -> StimulusRequest:
        return StimulusRequest(bundle=bundle, **self.model_dump())

    def is_that_of(self, audit: Audit) -> bool:
        asked = self.request(audit.id)
        return audit.viewport == asked.viewport and (audit.mode == asked.mode if asked.mode else audit.as_drawn)


_USUAL = Scene()


@dataclass(frozen=True)
class _Subject:
    id: str
    digest: str
    folder: Path | None = None
    """Set where the id is a path, relative to it."""


async def audit_all(
    context: Context,
    names: Sequence[str],
    folder: Path,
    progress: Progress,
    *,
    again: bool = False,
    scene: Scene = _USUAL,
) -> list[Audit]:
    """Audit these ids, patterns of ids or paths, or with none the whole corpus. Stored audits are used again."""
    subjects = await _subjects(context, names, folder, scene)
    environment = (await context.renders.environment()).id
    audits = {
        subject.digest: stored
        for subject in subjects
        if not again
        and (stored := stored_audit(context, subject.digest))
        and stored.environment == environment
        and scene.is_that_of(stored)
    }
    waiting = {subject.digest: subject for subject in subjects if subject.digest not in audits}.values()
    total = len(audits) + len(waiting)

    async def audit(subject: _Subject) -> Audit:
        try:
            return await audit_one(context, subject.id, subject.digest, subject.folder, scene)
        except BrowserLostError as error:
            # Another bundle may have been the cause, so this is not stored, and the next run tries again.
            return Audit(id=subject.id, digest=subject.digest, environment=environment, failure=str(error))

    progress(len(audits), total)
    async for made in finished(waiting, audit, max(2, context.renders.window // _JOBS_PER_BUNDLE)):
        audits[made.digest] = made
        progress(len(audits), total)
    return [audits[subject.digest].model_copy(update={"id": subject.id}) for subject in subjects]


async def audit_one(context: Context, id: str, digest: str, folder: Path | None = None, scene: Scene = _USUAL) -> Audit:
    """Audit a bundle now, and store that under its digest. Only with a `folder` may the id be a path."""
    job = await job_for(context, scene.request(id), folder)
    if scene.alters_bundle:
        digest = job.bundle
    findings, strip = await examine(context, job)
    environment = (await context.renders.environment()).id
    earlier = await asyncio.to_thread(stored_audit, context, digest)
    others = earlier.scenes() if earlier else {}
    others.pop(scene_name(findings.viewport, findings.mode), None)
    audit = Audit(id=id, digest=digest, environment=environment, other_scenes=others, **dict(findings))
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


async def _subjects(context: Context, names: Sequence[str], folder: Path, scene: Scene) -> list[_Subject]:
    digests = {entry.id: entry.digest for entry in context.corpus.page().entries}
    subjects = []
    for name in names or ["*"]:
        if name in digests or not {"*", "?"} & set(name):
            job = await job_for(context, StimulusRequest(bundle=name, path=scene.path), folder)
            is_stored = name in digests and not (folder / name).exists()
            subjects.append(_Subject(name, digests[name] if is_stored else job.bundle, folder))
        elif matching := [_Subject(id, digest) for id, digest in digests.items() if fnmatchcase(id, name)]:
            subjects += matching
        else:
            raise InputError(f"{name!r} matches no id: `fourup corpus list` lists them.", field="bundle")
    if scene.alters_bundle:
        subjects = [
            replace(it, digest=(await job_for(context, scene.request(it.id), it.folder)).bundle) for it in subjects
        ]
    return list({subject.id: subject for subject in subjects}.values())


def _store(context: Context, audit: Audit, strip: bytes | None) -> None:
    if strip:
        context.database.files("audits").put(f"{audit.digest}.webp", strip)
    context.corpus.record_audit(audit.digest, audit.verdict, audit.visible_knobs, audit.model_dump_json())
