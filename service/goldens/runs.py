"""Checking pictures against their baselines, and approving them."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Protocol

from core.errors import BrowserLostError, BundleFailedError
from renderer.pictures.diff import ROUNDING, diff
from renderer.pictures.distance import is_blank
from service.context import Context
from service.goldens.baselines import Baselines, was_made_from
from service.goldens.config import Config
from service.goldens.history import commit_at
from service.goldens.inputs import Causes, Inputs, causes_of, inputs_of
from service.goldens.results import Pictures, Report, Result
from service.goldens.selection import Selection
from service.goldens.shots import Shot, shots_of
from service.pool import Progress, finished
from service.stimuli.inspection import note_on_gaps
from worker.renders import Priority

PICTURE_BYTES = 100_000_000  # Kept for the HTML report: some 300 failures, and about what a browser opens in one file.


class Reference(Protocol):
    """What pictures are compared with: stored baselines, or a commit."""

    def names(self) -> set[str]: ...
    async def picture(self, name: str) -> bytes | None: ...
    async def inputs(self, name: str) -> Inputs | None: ...


async def check(
    context: Context, config: Config, selection: Selection, progress: Progress, against: str | None = None
) -> Report:
    """Compare with the baselines, or with the inputs at a git commit. Nothing is written."""
    every = await shots_of(context, config)
    reference: Reference = Baselines(config.baselines) if against is None else await commit_at(context, config, against)
    shots, orphans = selection.take(every, reference.names())
    results = await _each(context, shots, lambda shot: _compare(context, shot, reference), progress)
    results += [Result(id=name, outcome="orphaned", note="No suite asks for this picture now.") for name in orphans]
    return Report(against=against, environment=await context.renders.environment(), results=tuple(results))


async def update(context: Context, config: Config, selection: Selection, progress: Progress) -> Report:
    """Write the baselines that `check` would fail, and remove the orphans."""
    baselines = Baselines(config.baselines)
    shots, orphans = selection.take(await shots_of(context, config), baselines.names())

    async def approve(shot: Shot) -> Result:
        result = await _compare(context, shot, baselines)
        if (render := result.pictures.after) is None:
            return result
        await baselines.write(shot.name, render, await inputs_of(context, shot.job))
        blank = await asyncio.to_thread(is_blank, render)
        notes = "The picture is blank." if blank else None, await note_on_gaps(context, shot.job, Priority.BATCH)
        return Result(
            id=shot.name,
            outcome="added" if result.outcome == "missing" else "updated",
            note=" ".join(filter(None, notes)) or None,
            difference=result.difference,
            causes=result.causes,
        )

    # Where letter case is ignored, an orphan and a new baseline may be one file, so those orphans go first.
    wanted = {shot.name.casefold() for shot in shots}
    renamed = [await _remove(baselines, name) for name in orphans if name.casefold() in wanted]
    results = await _each(context, shots, approve, progress)
    results += [await _remove(baselines, name) for name in orphans if name.casefold() not in wanted]
    return Report(environment=await context.renders.environment(), results=(*results, *renamed))


async def _remove(baselines: Baselines, name: str) -> Result:
    if await baselines.inputs(name) is None:
        note = f"fourup did not write {baselines.path(name)}, and leaves it: move or delete it."
        return Result(id=name, outcome="orphaned", note=note)
    baselines.remove(name)
    return Result(id=name, outcome="removed")


async def _each(
    context: Context, shots: Sequence[Shot], work: Callable[[Shot], Coroutine[Any, Any, Result]], progress: Progress
) -> list[Result]:
    async def guarded(shot: Shot) -> Result:
        try:
            return await work(shot)
        except (BundleFailedError, BrowserLostError) as error:
            return Result(id=shot.name, outcome="failed", note=str(error))

    results: dict[str, Result] = {}
    kept = 0
    async for result in finished(shots, guarded, context.renders.window):
        kept += result.pictures.size
        results[result.id] = result if kept <= PICTURE_BYTES else result.model_copy(update={"pictures": Pictures()})
        progress(len(results), len(shots))
    return [results[shot.name] for shot in shots]


async def _compare(context: Context, shot: Shot, reference: Reference) -> Result:
    """Only a result that fails has pictures."""
    name = shot.name
    after = await context.renders.get(shot.job, Priority.BATCH)
    before = await reference.picture(name)
    if before is None:
        return Result(id=name, outcome="missing", note="It has no baseline.", pictures=Pictures(after=after))
    if was_made_from(before, after, name):
        return Result(id=name, outcome="unchanged")

    recorded = await reference.inputs(name)
    causes = causes_of(recorded, await inputs_of(context, shot.job)) if recorded else None
    tolerance = shot.suite.tolerance
    if tolerance is None:
        tolerance = 0 if causes and causes.tokens else ROUNDING
    try:
        found = await asyncio.to_thread(diff, before, after, tolerance)
    except OSError:
        note = "The baseline is not a readable picture. If Git LFS keeps it, run `git lfs pull`."
        return Result(id=name, outcome="changed", note=note, pictures=Pictures(after=after))
    difference = found.difference
    if difference.before == difference.after and difference.pixels <= shot.suite.allowed_pixels:
        return Result(id=name, outcome="unchanged")
    return Result(
        id=name,
        outcome="environment" if causes and causes.environment and not causes.in_project else "changed",
        note=_unexplained(causes),
        difference=difference,
        causes=causes,
        pictures=Pictures(before, after, await asyncio.to_thread(found.overlay)),
    )


def _unexplained(causes: Causes | None) -> str | None:
    if causes is None:
        return "The baseline does not say what it was made from: another program has saved it."
    if not causes.sentences():
        return "No input changed. Either the baseline was edited, or this part of the page varies and needs a mask."
    return None
