"""What a picture was made from, and so why two pictures differ."""

import asyncio
import re
from collections.abc import Mapping
from functools import lru_cache

from pydantic import BaseModel, ConfigDict

from corpus.sites.site import Site
from packs.tokens import TOKENS, Mode
from renderer.environment import Environment
from renderer.job import Job
from service.context import Context
from service.stimuli.inspection import survey_of
from service.stimuli.visits import visit_of
from worker.renders import Priority
lazy from packs.importing.css import root_variables
lazy from renderer.theming.skin import skin_for
lazy from service.stimuli.looks.themes import base_of

_STYLE = re.compile(r"<style\b[^<>]*>((?:[^<]++|<(?!/?style))*+)", re.IGNORECASE)
_LONGEST_VALUE = 300  # Characters. A longer variable holds a picture, not a token.


class Inputs(BaseModel):
    model_config = ConfigDict(frozen=True)

    job: Job
    tokens: Mapping[str, str]
    """Those of the theme that its base declares or a knob sets."""
    variables: Mapping[str, str]
    """The page's other custom properties on the root."""
    environment: Environment


class Change(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    before: str | None
    after: str | None

    def __str__(self) -> str:
        return f"{self.name}: {self.before or '(unset)'} -> {self.after or '(unset)'}"


class Causes(BaseModel):
    """How the inputs of a picture differ from those of its baseline."""

    model_config = ConfigDict(frozen=True)

    tokens: tuple[Change, ...]
    bundle: bool
    settings: tuple[Change, ...]
    """The suite's mask, brand and font, and the font files added to its theme."""
    environment: tuple[Change, ...]
    """Browser, fonts and renderer."""

    @property
    def in_project(self) -> bool:
        return bool(self.tokens or self.bundle or self.settings)

    def sentences(self) -> list[str]:
        return [
            *map(str, self.tokens),
            *(["The bundle changed."] if self.bundle else []),
            *map(str, self.settings),
            *map(str, self.environment),
        ]


async def inputs_of(context: Context, job: Job) -> Inputs:
    # The colour maths are slow to import, and an unchanged suite needs none.
    look, survey = job.look, await survey_of(context, job, Priority.BATCH)
    base = await base_of(context, look)
    theme, declared = skin_for(survey, look, base).theme, base or survey.base
    known = theme.moved | declared.light.keys() | declared.dark.keys()
    return Inputs(
        job=job,
        tokens={f"--{name}": value for name, value in theme.tokens.items() if name in known},
        variables=await asyncio.to_thread(
            _variables, await context.opener.site((await visit_of(context, job.bundle)).site), theme.mode
        ),
        environment=await context.renders.environment(),
    )


def causes_of(before: Inputs, after: Inputs) -> Causes:
    # A build drops the variables that no class uses, so one that comes or goes says nothing.
    variables = (change for change in _changes(before.variables, after.variables) if change.before and change.after)
    return Causes(
        tokens=(*_changes(before.tokens, after.tokens), *variables),
        bundle=before.job.bundle != after.job.bundle,
        settings=_changes(_settings(before.job), _settings(after.job)),
        environment=_changes(before.environment.model_dump(), after.environment.model_dump()),
    )


@lru_cache(maxsize=4)
def _variables(site: Site, mode: Mode) -> dict[str, str]:
    bundle = site.bundle
    linked = (data.decode("utf-8-sig", "replace") for name, data in bundle.files.items() if name.endswith(".css"))
    found: dict[str, str] = {}
    for sheet in (*linked, *_STYLE.findall(bundle.html)):
        found |= root_variables(sheet, mode)
    return {f"--{name}": value for name, value in found.items() if name not in TOKENS and len(value) <= _LONGEST_VALUE}


def _settings(job: Job) -> dict[str, str | None]:
    fonts = ", ".join(digest[:8] for digest in job.look.fonts)
    return {"mask": ", ".join(job.frame.mask), "brand": job.look.brand, "font": job.look.font, "added fonts": fonts}


def _changes(before: Mapping[str, str | None], after: Mapping[str, str | None]) -> tuple[Change, ...]:
    return tuple(
        Change(name=name, before=before.get(name), after=after.get(name))
        for name in {**after, **before}
        if before.get(name) != after.get(name)
    )
