"""Reading `fourup.toml`."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from core.errors import CorpusError, InputError
from core.validation import input_error_of
from corpus.intake.loading import decode
from packs.knobs import Vector
from packs.tokens import Mode

NAME = "fourup.toml"
EXAMPLE = '[[suite]]\nname = "app"\nbundles = ["screens/*.html"]'

type _Some[T] = Annotated[tuple[T, ...], BeforeValidator(lambda given: given if isinstance(given, list) else [given])]
"""A list, or its one item."""
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, pattern=r"^[^\x00]*$")]
_Path = Annotated[_Text, BeforeValidator(lambda given: given.replace("\\", "/") if isinstance(given, str) else given)]
_Mode = Annotated[Mode, BeforeValidator(lambda given: str(given).strip().lower())]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, Mapping) else ():
            if key not in cls.model_fields:
                near = get_close_matches(key.lower(), cls.model_fields, 1)
                hint = f" Did you mean {near[0]!r}?" if near else ""
                raise InputError(f"There is no key {key!r}.{hint} The keys here are {', '.join(cls.model_fields)}.")
        return given


class State(_Table):
    """Steps, on a page of their own or on each of the suite's."""

    steps: _Some[_Text] = Field(min_length=1)
    path: _Text | None = None


_State = Annotated[State, BeforeValidator(lambda given: given if isinstance(given, Mapping) else {"steps": given})]


class Suite(_Table):
    """One picture for each bundle, route or story, state, base, knob vector, mode and viewport."""

    name: _Text
    bundles: _Some[_Path] = Field(min_length=1)
    routes: _Some[_Text] = ()
    stories: _Some[_Text] = ()
    steps: _Some[_Text] = ()
    """Done on every page, before those of a state."""
    states: Mapping[_Text, _State] = {}
    mocks: _Path | None = None
    allow_missing: _Some[_Text] = ()
    packs: _Some[_Text] = ()
    themes: _Some[_Path] = ()
    knobs: _Some[Vector] = ()
    modes: _Some[_Mode] = ()
    viewports: _Some[_Text] = ()
    full_page: bool = False
    mask: _Some[_Text] = ()
    brand: _Text | None = None
    font: _Text | None = None
    scale: float = Field(1.0, ge=1, le=3)
    shell: bool = False
    stand_in: bool = False
    tolerance: float | None = Field(None, ge=0, lt=1)
    """In OKLab, for each pixel. Unset forgives rounding, unless a token changed."""
    allowed_pixels: int = Field(0, ge=0)


class _File(_Table):
    baselines: _Path | None = None
    max_pictures: int = Field(20_000, ge=1)
    """Some 2 GB of baselines. A longer list is more likely a pattern that took in too much."""
    suite: _Some[Suite] = ()


@dataclass(frozen=True)
class Config:
    path: Path
    baselines: Path
    max_pictures: int
    suites: tuple[Suite, ...]

    @property
    def folder(self) -> Path:
        return self.path.parent


def read_config(path: Path) -> Config:
    """Read the file, or the `fourup.toml` in a folder."""
    path = (path / NAME if path.is_dir() else path).absolute()
    if not path.exists():
        raise InputError(f"There is no {path}. Give --config, or start one with:\n\n{EXAMPLE}")
    try:
        text = decode(path.read_bytes(), path)
        read = _File.model_validate(tomllib.loads(text))
    except CorpusError as error:
        raise InputError(str(error)) from None
    except tomllib.TOMLDecodeError as error:
        # Quoted with escapes, since the fault may be a character that cannot be seen.
        lines = (
            text.split("\n")[int(number) - 1] for number in re.findall(r"at line (\d+), column \d+\)$", str(error))
        )
        raise InputError(
            f"{path} is not valid TOML: {error}{''.join(f' in {line[:200]!r}' for line in lines)}."
        ) from None
    except ValidationError as error:
        raise InputError(f"{path}{_worded(error.errors()[0])}") from None
    if not read.suite:
        raise InputError(f"{path} has no suite. The smallest is:\n\n{EXAMPLE}")
    # Two files in one folder must not take each other's baselines for orphans.
    default = "goldens" if path.name.lower() == NAME else f"goldens-{path.stem}"
    return Config(path, path.parent / (read.baselines or default), read.max_pictures, read.suite)


def _worded(finding: Mapping[str, Any]) -> str:
    steps, place = finding["loc"], ""
    if len(steps) > 1 and steps[0] == "suite":
        steps, place = steps[2:], f", suite {steps[1] + 1}"
    return f"{place}: {input_error_of({**finding, 'loc': [step for step in steps if isinstance(step, str)]})}"
