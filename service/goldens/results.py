"""What a check or an update found."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, computed_field

from renderer.environment import Environment
from renderer.pictures.diff import Difference
from service.goldens.inputs import Causes

Outcome = Literal["changed", "environment", "missing", "orphaned", "failed", "added", "updated", "removed", "unchanged"]
"""`environment` is a difference that only another browser, other fonts or another renderer can have made."""
FAILING: tuple[Outcome, ...] = ("changed", "environment", "missing", "orphaned", "failed")


@dataclass(frozen=True)
class Pictures:
    before: bytes | None = None
    after: bytes | None = None
    overlay: bytes | None = None

    @property
    def size(self) -> int:
        return sum(len(picture or b"") for picture in (self.before, self.after, self.overlay))


class Result(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    outcome: Outcome
    note: str | None = None
    difference: Difference | None = None
    causes: Causes | None = None
    pictures: Pictures = Field(Pictures(), exclude=True)

    @property
    def ok(self) -> bool:
        return self.outcome not in FAILING

    @property
    def suite(self) -> str:
        return self.id.partition("/")[0]

    @property
    def what(self) -> str:
        """What differs, in one line."""
        if (found := self.difference) is None:
            return ""
        if found.before != found.after:
            return "The size went from {}x{} to {}x{}.".format(*found.before, *found.after)
        first = found.regions[0]
        place = f"{first.width}x{first.height} at {first.x},{first.y}"
        share = f"{found.share:.2%}" if found.share >= 0.0001 else "under 0.01%"
        counted = "1 pixel differs" if found.pixels == 1 else f"{found.pixels:,} pixels differ"
        return f"{counted} ({share}), {'most' if found.regions[1:] else 'all'} in {place}."

    @property
    def why(self) -> list[str]:
        return [*(self.causes.sentences() if self.causes else ()), *([self.note] if self.note else [])]


class Report(BaseModel):
    model_config = ConfigDict(frozen=True)

    against: str | None = None
    """The commit that stood in for the baselines."""
    environment: Environment
    results: tuple[Result, ...]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        return all(result.ok for result in self.results)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def counts(self) -> dict[Outcome, int]:
        return dict(sorted(Counter(result.outcome for result in self.results).items()))

    @property
    def summary(self) -> str:
        return ", ".join(f"{count:,} {outcome}" for outcome, count in self.counts.items()) or "no pictures"

    @property
    def groups(self) -> list[list[Result]]:
        """All but the unchanged, gathered by outcome and cause, since one token changes many pictures."""
        groups: dict[tuple[str, ...], list[Result]] = {}
        for result in sorted(self.results, key=lambda result: get_args(Outcome).index(result.outcome)):
            if result.outcome != "unchanged":
                groups.setdefault((result.outcome, *result.why), []).append(result)
        return list(groups.values())

    @property
    def advice(self) -> list[str]:
        advice = []
        if "environment" in self.counts:
            advice.append(
                "Pictures marked `environment` have the same inputs as their baselines, which another browser or "
                "another fourup made. `fourup golden check --against GIT_REF` renders both sides with this one."
            )
        if self.against is None and set(self.counts) & set(FAILING) - {"failed"}:
            advice.append("To approve, run `fourup golden update`, with a part of a name to approve only some.")
        return advice
