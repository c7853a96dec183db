"""What API nodes and workers say to each other. A call goes out as a Celery task, and its reply returns on a list."""

from typing import Self

from pydantic import BaseModel, ConfigDict

from core import errors
from renderer.job import Job
from worker.backend import Priority


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True)


class Call(_Message):
    """It may be sent many times, to make up for a loss or to raise its priority."""

    node: str
    ticket: str
    key: str
    job: Job
    priority: Priority
    fresh: bool


class Failure(_Message):
    kind: str
    message: str
    details: dict[str, str | int | tuple[str, ...] | None]

    @classmethod
    def of(cls, error: errors.FourupError) -> Self:
        kind = next(kind for kind in type(error).__mro__ if kind.__module__ == errors.__name__)
        return cls(kind=kind.__name__, message=str(error), details=vars(error))

    def error(self) -> errors.FourupError:
        kind = getattr(errors, self.kind, errors.RenderError)
        error: errors.FourupError = kind.__new__(kind, self.message)  # Some kinds word a message of their own.
        vars(error).update(self.details)
        return error


class Reply(_Message):
    """The head of a reply: a result whose bytes follow, a failure, or a request for an asset."""

    ticket: str
    failure: Failure | None = None
    needs: str | None = None
    """The digest of an asset that the worker lacks."""

    def encode(self, data: bytes = b"") -> bytes:
        return b"%b\n%b" % (self.model_dump_json().encode(), data)

    @classmethod
    def decode(cls, message: bytes) -> tuple[Self, bytes]:
        head, _, data = message.partition(b"\n")
        return cls.model_validate_json(head), data
