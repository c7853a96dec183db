"""Searching the corpus, and adding an uploaded bundle to it."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from corpus.entry import Entry, Page
from corpus.intake.uploads import read_upload
from corpus.meta import Kind, label
from corpus.sites.pages import likely_pages
from corpus.sites.site import Site
from corpus.storage.store import Corpus
from packs.knobs import KNOBS, knob_named
from service.audits.findings import Verdict

_CHOICE = BeforeValidator(lambda given: (label(given) or None) if isinstance(given, str) else given)
"""In any letter case. A form's empty field chooses nothing."""
_KnobName = Annotated[
    str, AfterValidator(lambda name: knob_named(name).name), WithJsonSchema({"type": "string", "enum": list(KNOBS)})
]


class Search(BaseModel):
    """Every filter that is given must hold."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    q: str | None = Field(
        None, max_length=500, description="Words of the id, name, description, author, tags, file or title."
    )
    tag: str | None = None
    archetype: str | None = None
    kind: Annotated[Kind | None, _CHOICE] = None
    verdict: Annotated[Literal[Verdict, "unaudited"] | None, _CHOICE] = None
    knob: Annotated[_KnobName | None, _CHOICE] = Field(None, description="A knob that the audit found visible.")
    builtin: bool | None = None
    limit: int | None = Field(None, ge=1)
    offset: int = Field(0, ge=0)

    def of(self, corpus: Corpus) -> Page:
        return corpus.page(**self.model_dump())


@dataclass(frozen=True)
class Uploaded(Entry):
    status: Annotated[str, Field(description="added, updated or unchanged.")]
    namesake: Annotated[str | None, Field(description="The id of a different bundle that has this one's file name.")]
    pages: Annotated[int, Field(description="How many routes or stories `/v1/bundles/{id}/pages` lists.")]


def upload(corpus: Corpus, data: bytes, name: str, id: str | None = None, meta: bytes | None = None) -> Uploaded:
    """Only an `id` lets it replace another bundle."""
    bundle = read_upload(data, name, meta, corpus.max_bytes)
    outcome = corpus.put(replace(bundle, id=id or bundle.id), name, replaces=bool(id))
    pages = len(likely_pages(Site(bundle)))
    return Uploaded(**vars(corpus.entry(outcome.id)), status=outcome.status, namesake=outcome.namesake, pages=pages)
