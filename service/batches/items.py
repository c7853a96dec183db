"""What a batch asks for, and what comes of each of its items."""

from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from core.errors import InputError
from renderer.job import Job
from service.sets.building import CardSet, SetRequest
from service.sets.vectors import CARDS
from service.stimuli.requests import Request, StimulusRequest


class BatchRequest(Request):
    """Items are numbered from 0: the sets, then the stimuli."""

    sets: list[SetRequest] = Field([], description="Each as for `POST /v1/sets`.")
    stimuli: list[StimulusRequest] = Field([], description="Single pictures.")

    @classmethod
    def within(cls, limit: int, given: object) -> Self:
        """Counts before it reads, which takes a second for each 100,000 items."""
        lists = {name: it for name, it in given.items() if isinstance(it, list)} if isinstance(given, dict) else {}
        if (size := CARDS * len(lists.get("sets", ())) + len(lists.get("stimuli", ()))) > limit:
            raise InputError(
                f"The batch has {size:,} stimuli, over the limit of {limit:,}: split it, or raise FOURUP_MAX_BATCH.",
                field="sets" if lists.get("sets") else "stimuli",
            )
        return cls.model_validate(given)

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not self.size:
            raise InputError("The batch is empty: list some `sets` or `stimuli`.", field="sets")
        return self

    @property
    def size(self) -> int:
        """In stimuli."""
        return CARDS * len(self.sets) + len(self.stimuli)


class ItemError(BaseModel):
    detail: str = Field(description="The cause and the way out.")
    field: str | None = None
    allowed: tuple[str, ...] = ()


class Result(BaseModel):
    """One of the three is set. It holds jobs and no URLs, which depend on who asks and when."""

    set: CardSet | None = None
    job: Job | None = None
    error: ItemError | None = None


class Progress(BaseModel):
    id: str = Field(examples=["b7Zk0mQ2x1RfT9uVw3YhAg"])
    state: Literal["running", "finished", "cancelled"]
    total: int = Field(description="Items: a set counts as one.", examples=[40])
    done: int = Field(description="Items that have their pictures.", examples=[31])
    failed: int = Field(description="Items that have an `error`.", examples=[1])
    waiting_for: str | None = Field(description="Why a running batch stands still, as when no worker runs.")
