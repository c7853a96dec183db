"""What API nodes and workers say to each other. A call goes out as a Celery task, and its reply returns on a list."""

from typing import Self

from pydantic import BaseModel, ConfigDict

from corpus.errors import CorpusError, UnknownBundleError
from packs.errors import InputError, NotFoundError
from renderer.errors import BrowserLostError, BrowserMissingError, BundleFailedError, RenderError
from renderer.job import Job
from worker.backend import Priority
from worker.errors import OverloadedError, UnavailableError

# An error arrives as the first of these that it is an instance of.
_KINDS: dict[str, type[Exception]] = {
    kind.__name__: kind
    for kind in (
        NotFoundError,
        InputError,
        UnknownBundleError,
        CorpusError,
        BundleFailedError,
        BrowserLostError,
        BrowserMissingError,
        OverloadedError,
        UnavailableError,
        RenderError,
    )
}
EXPECTED = tuple(_KINDS.values())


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
    def of(cls, error: Exception) -> Self:
        kind = next(name for name, kind in _KINDS.items() if isinstance(error, kind))
        details = {name: getattr(error, name) for name in ("field", "allowed", "retry_after") if hasattr(error, name)}
        return cls(kind=kind, message=str(error), details=details)

    def error(self) -> Exception:
        error = _KINDS.get(self.kind, RenderError)(self.message)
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
