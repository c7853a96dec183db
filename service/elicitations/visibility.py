"""Which knobs an elicitation's screens show, at its viewport and in its mode."""

import asyncio
from collections.abc import Sequence

from core.errors import InputError
from corpus.entry import Entry
from packs.knobs import KNOBS
from renderer.job import Job
from service.audits.findings import scene_name
from service.audits.runs import stored_audit
from service.context import Context
from service.sets.control import visible_knobs

MAX_UNAUDITED = 16  # Finding which knobs a bundle shows takes 14 renders, while the caller waits.
SMALLEST_BUILT_FOR = 320, 320
"""From this viewport up, the built-in screens show every knob in both modes. bench/visibility.py measures that."""


async def knobs_shown(
    context: Context, screens: Sequence[tuple[Entry, Job]], *, measure: bool
) -> list[tuple[str, ...]]:
    """For each entry, in the scene of its job. What no audit tells is measured now.

    Without `measure`, a bundle that has never been audited is taken to show all knobs.
    """
    known = await asyncio.to_thread(
        lambda: [_known(context, entry, job) if measure or entry.verdict else tuple(KNOBS) for entry, job in screens]
    )
    unaudited = [job for (entry, job), knobs in zip(screens, known, strict=True) if knobs is None and not entry.builtin]
    if len(unaudited) > MAX_UNAUDITED:
        frame, mode = unaudited[0].frame, unaudited[0].look.mode
        raise InputError(
            f"More than {MAX_UNAUDITED} of these bundles have not been audited at this viewport and in this mode: run "
            f"`fourup corpus audit --viewport {frame.width}x{frame.height} --mode {mode}` on them.",
            field="bundles",
        )
    shown = []
    for (entry, job), knobs in zip(screens, known, strict=True):
        visible = await visible_knobs(context, job) if knobs is None else knobs
        is_for_one = entry.kind == "fragment" and entry.isolates in KNOBS
        shown.append(tuple(knob for knob in visible if knob == entry.isolates or not is_for_one))
    return shown


def audited_knobs(context: Context, job: Job) -> Sequence[str] | None:
    """None unless the job's bundle has been audited in the job's scene."""
    audit = stored_audit(context, job.bundle)
    return audit.scenes().get(_scene_of(job)) if audit else None


def _known(context: Context, entry: Entry, job: Job) -> Sequence[str] | None:
    width, height = SMALLEST_BUILT_FOR
    if entry.builtin and job.frame.width >= width and job.frame.height >= height:
        return tuple(KNOBS)
    if stored_audit(context, job.bundle):
        return audited_knobs(context, job)
    # The job's bundle is a copy that has remote pictures, or one that may lack what made the audit fail.
    audit = stored_audit(context, entry.digest)
    return audit.scenes().get(_scene_of(job)) if audit and not audit.failure else None


def _scene_of(job: Job) -> str:
    return scene_name(f"{job.frame.width}x{job.frame.height}", job.look.mode or "light")
