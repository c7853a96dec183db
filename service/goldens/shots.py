"""From suites to the pictures that they ask for, each under a stable name."""

import glob
import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import product
from math import prod
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import ValidationError

from core.errors import InputError
from core.validation import input_error_of
from corpus.intake.loading import is_bundle
from corpus.meta import Kind
from packs.knobs import Vector
from renderer.job import Frame, Job, Look
from service.context import Context
from service.goldens.config import Config, Suite
from service.goldens.screens import Screen, screens_of
from service.stimuli.content import find_bundle, mounted_in_shell
from service.stimuli.jobs import frame_of, look_of
from service.stimuli.requests import StimulusRequest
from service.stimuli.visits import digest_of, mocks_for, visit_of
from worker.renders import Priority
lazy from service.stimuli.remote_pictures import with_remote_pictures

REPORT_FOLDER = "fourup-report"
_LONGEST_NAME = 200  # Bytes. File systems allow 255.


@dataclass(frozen=True)
class Shot:
    name: str
    """The baseline's path without its suffix, such as `app/screens-home.dark.1440x900`."""
    suite: Suite
    job: Job


async def shots_of(context: Context, config: Config, *, lenient: bool = False) -> list[Shot]:
    """Those of one bundle come together. `lenient` lets a pattern match nothing, as it may at an earlier commit."""
    shots: dict[str, Shot] = {}
    for suite in config.suites:
        try:
            for shot in await _Expansion(context, config, suite, lenient).shots(config.max_pictures - len(shots)):
                # Names that differ by case alone are one file on macOS and Windows.
                if shots.setdefault(shot.name.casefold(), shot).job != shot.job:
                    raise InputError(f"Two pictures would be named {shot.name}: rename a suite or a file.")
        except InputError as error:
            raise InputError(f"{config.path}, suite {suite.name!r}: {error}") from None
    return list(shots.values())


@dataclass(frozen=True)
class _Expansion:
    context: Context
    config: Config
    suite: Suite
    lenient: bool

    async def shots(self, room: int) -> list[Shot]:
        suite = self.suite
        bundles = dict.fromkeys(name for pattern in suite.bundles for name in self._bundles(pattern))
        bases = [(f"pack-{_slug(name)}", {"pack": name}) for name in suite.packs]
        bases += [(_slug_of_path(name), {"theme": name}) for pattern in suite.themes for name in self._themes(pattern)]
        if not (suite.packs or suite.themes):
            bases = [("", {})]
        vectors, modes = suite.knobs or (Vector(),), suite.modes or (None,)
        viewports = suite.viewports or (StimulusRequest.model_fields["viewport"].default,)
        screens = await self._screens(bundles)
        count = prod(map(len, (screens, bases, vectors, modes, viewports)))
        if count > room:
            raise InputError(
                f"Its {count:,} pictures pass the limit of {self.config.max_pictures:,} for the file: "
                "narrow the patterns, or raise max_pictures."
            )
        # Each part of a job is resolved once, not once for each picture that has it.
        digests = [(name, screen, await self._digest(screen, kind)) for name, kind, screen in screens]
        looks = [(label, self._look(base)) for label, base in bases]
        frames = [self._frame(viewport) for viewport in viewports]
        return [
            Shot(
                self._name(name, *_screen_labels(screen), label, _knobs_label(knobs), mode or "", _frame_label(frame)),
                suite,
                Job(bundle=digest, look=look.model_copy(update={"knobs": knobs, "mode": mode}), frame=frame),
            )
            for (name, screen, digest), frame, mode, (label, look), knobs in product(
                digests, frames, modes, looks, vectors
            )
        ]

    async def _screens(self, bundles: Iterable[str]) -> list[tuple[str, Kind, Screen]]:
        context, folder = self.context, self.config.folder
        mocks, found = await mocks_for(context, self.suite.mocks, folder), []
        for name in bundles:
            digest, meta = await find_bundle(context, name, folder)
            own = await visit_of(context, digest)
            screens = screens_of(self.suite, await context.opener.site(own.site), own, mocks, lenient=self.lenient)
            found += [(name, meta.kind, screen) for screen in screens]
        return found

    async def _digest(self, screen: Screen, kind: Kind) -> str:
        visit = replace(screen.visit, allow_missing=(*screen.visit.allow_missing, *self.suite.allow_missing))
        digest = await digest_of(self.context, visit, lasting=False)
        if self.suite.shell and kind != "screen":
            digest = await mounted_in_shell(self.context, digest)
        if self.context.settings.picture_hosts:
            return (await with_remote_pictures(self.context, Job(bundle=digest), Priority.BATCH)).bundle
        return digest

    def _bundles(self, pattern: str) -> list[str]:
        found = [name for name in self._paths(pattern) if is_bundle(self.config.folder / name)]
        if not found and "/" not in pattern:
            found = [entry.id for entry in self.context.corpus.page().entries if fnmatchcase(entry.id, pattern)]
        if not (found or self.lenient):
            raise InputError(
                f"{pattern!r} in bundles matches no HTML file or bundle folder in {self.config.folder}, "
                "and no id in the corpus."
            )
        return found

    def _themes(self, pattern: str) -> list[str]:
        found = [name for name in self._paths(pattern) if (self.config.folder / name).is_file()]
        if not (found or self.lenient):
            raise InputError(f"{pattern!r} in themes matches no file in {self.config.folder}.")
        return found

    def _paths(self, pattern: str) -> list[str]:
        # A name that exists is taken as it is, since routes such as `[id].html` look like patterns.
        if not {"*", "?"} & set(pattern) and (self.config.folder / pattern).exists():
            return [pattern]
        asked = set(pattern.split("/"))
        paths = map(Path, glob.glob(pattern, root_dir=self.config.folder, recursive=True))  # noqa: PTH207
        return sorted(
            path.as_posix() for path in paths if (set(path.parts) - asked).isdisjoint(("node_modules", REPORT_FOLDER))
        )

    def _look(self, base: Mapping[str, str]) -> Look:
        request = _request(brand=self.suite.brand, font=self.suite.font, stand_in=self.suite.stand_in, **base)
        return look_of(self.context, request, self.config.folder)

    def _frame(self, viewport: str) -> Frame:
        request = _request(viewport=viewport, scale=self.suite.scale, full_page=self.suite.full_page)
        return frame_of(self.context, request).model_copy(update={"mask": self.suite.mask})

    def _name(self, bundle: str, *labels: str) -> str:
        is_file = (self.config.folder / bundle).is_file()
        stem = ".".join(filter(None, (_slug_of_path(bundle) if is_file else _slug(bundle), *labels)))
        return f"{_shortened(_slug(self.suite.name))}/{_shortened(stem)}"


def _request(**fields: Any) -> StimulusRequest:
    """For its theme or its frame alone."""
    try:
        return StimulusRequest(bundle="any", **fields)
    except ValidationError as error:
        raise input_error_of(error.errors()[0]) from None


def _screen_labels(screen: Screen) -> list[str]:
    return [_slug(label) for label in screen.labels if label]


def _knobs_label(knobs: Vector) -> str:
    return "_".join(f"{name}{level:g}" for name, level in knobs.levels().items())


def _frame_label(frame: Frame) -> str:
    scale = "" if frame.scale == 1 else f"@{frame.scale:g}x"
    return f"{frame.width}x{frame.height}{scale}{'-full' if frame.full_page else ''}"


def _slug_of_path(path: str) -> str:
    return _slug(str(PurePosixPath(path).with_suffix("")))


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", unicodedata.normalize("NFC", text)).strip("-") or "page"


def _shortened(stem: str) -> str:
    data = stem.encode()
    if len(data) <= _LONGEST_NAME:
        return stem
    return f"{data[:_LONGEST_NAME].decode(errors='ignore')}-{hashlib.sha256(data).hexdigest()[:8]}"
