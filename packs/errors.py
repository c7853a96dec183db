"""The error that the design space raises, and that every package above it extends."""

from collections.abc import Iterable


class InputError(ValueError):
    """Something that a user gave cannot be used. The message names the cause and the way out."""

    def __init__(self, message: str, *, field: str | None = None, allowed: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.field = field
        self.allowed = tuple(allowed)


class NotFoundError(InputError):
    """A name or an id matches nothing."""
