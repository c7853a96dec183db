"""All ten gates: those that need no browser, and H and J on the rendered built-in screens."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from corpus.screens.builtin import IDS
from packs import gates
from packs.gates import Failure, Report
from packs.pack import Pack
from packs.tokens import MODES, Mode
from renderer.job import Frame, Job, Look
from service.context import Context
from service.packs.screen_gates import layout_failures, literal_failures
from service.pool import Progress, finished
from service.stimuli.inspection import measurements_for
from service.stimuli.looks.fonts import added_faces, fonts_for
from worker.renders import Priority

# Layout is the same in both modes and a literal shows in either, so two renders cover both modes and both widths.
VIEWS: Mapping[Mode, Frame] = frozendict({"light": Frame(width=390, height=844), "dark": Frame(width=1440, height=900)})

_AT_ONCE = 8  # Enough to keep the browsers busy, and few enough that a screen's page stays warm.


@dataclass(frozen=True)
class Candidate:
    pack: Pack
    source: bytes | None = None
    """The DTCG file that it was read from, for gate A."""


async def gate(
    context: Context, pack: Pack, *, browser: bool = True, priority: Priority = Priority.INTERACTIVE
) -> Report:
    return (await gate_all(context, [Candidate(pack)], browser=browser, priority=priority))[0]


async def gate_all(
    context: Context,
    candidates: Sequence[Candidate],
    *,
    browser: bool = True,
    priority: Priority = Priority.BATCH,
    progress: Progress | None = None,
    screens: Sequence[str] = (),
) -> list[Report]:
    """A report for each. `screens` are ids of bundles to measure in place of the built-in screens."""
    faces = added_faces(context.settings)
    reports = await asyncio.to_thread(lambda: [gates.check(it.pack, faces, it.source) for it in candidates])
    if not browser:
        return reports
    packs = [candidate.pack for candidate in candidates]
    looks = await asyncio.to_thread(lambda: [_look(context, pack) for pack in packs])
    views = list(product(screens or built_in_screens(context), MODES, range(len(packs))))

    async def measure(view: tuple[str, Mode, int]) -> tuple[tuple[str, Mode, int], list[Failure]]:
        screen, mode, index = view
        look = looks[index].model_copy(update={"mode": mode})
        job = Job(bundle=context.corpus.entry(screen).digest, look=look, frame=VIEWS[mode])
        measurements = await measurements_for(context, job, priority)
        where = f"{screen} at {VIEWS[mode].width} px"
        return view, [
            *layout_failures(measurements, mode, where),
            *literal_failures(measurements, packs[index], mode, where),
        ]

    found = {}
    async for view, failures in finished(views, measure, _AT_ONCE):
        found[view] = failures
        if progress:
            progress(len(found), len(views))
    return [
        _with_measured(report, [failure for view in views if view[2] == index for failure in found[view]])
        for index, report in enumerate(reports)
    ]


def built_in_screens(context: Context) -> list[str]:
    return [name for name in IDS if context.corpus.entry(name).kind == "screen"]


def _look(context: Context, pack: Pack) -> Look:
    fonts = fonts_for(context.settings, pack.base, stand_in=True)  # A missing font is gate G's to report.
    return Look(base=context.keep(fonts.base.model_dump_json().encode()), fonts=fonts.digests)


def _with_measured(report: Report, measured: Sequence[Failure]) -> Report:
    """The screens share their parts, so a fault is given once, for the first screen that has it."""
    distinct: dict[tuple[object, ...], Failure] = {}
    for failure in measured:
        distinct.setdefault((failure.gate, failure.token, failure.mode, failure.measured), failure)
    return Report.of(report.id, (*report.failures, *distinct.values()), gates.GATES, report.notes)
