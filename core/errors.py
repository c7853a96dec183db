"""The one tree of errors. `api.http.problems` gives them their HTTP status, and `cli.main` their exit status.

FourupError
    InputError
        NotFoundError
        CorpusError: UnknownBundleError, BundleLimitError
        TokenError, MissingFontError, InvisibleKnobError
    ConflictError
    StoreError: DamagedError
    RenderError
        BrowserMissingError, BrowserLostError, PictureHostError
        BundleFailedError: VisitFailedError
        OverloadedError, UnavailableError
"""

from collections.abc import Iterable


class FourupError(Exception):
    """Something that a user can act on. The message names the cause and the way out."""

    field: str | None = None
    """The input at fault."""
    allowed: tuple[str, ...] = ()
    """What that input could have been."""
    retryable = False
    retry_after = 2
    """Seconds after which a retryable request may work. By default, about what a lost browser takes to come back."""


class InputError(FourupError, ValueError):
    """Something that a user gave cannot be used. It is a ValueError so that pydantic's validators may raise it."""

    def __init__(self, message: str, *, field: str | None = None, allowed: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.field, self.allowed = field, tuple(allowed)


class NotFoundError(InputError):
    """A name or an id matches nothing."""


class CorpusError(InputError):
    """A bundle, or a question about bundles, cannot be used."""

    def __init__(self, message: str, *, field: str | None = "bundle", allowed: Iterable[str] = ()) -> None:
        super().__init__(message, field=field, allowed=allowed)


class UnknownBundleError(CorpusError, NotFoundError):
    """An id, a path or a digest matches nothing."""


class BundleLimitError(CorpusError):
    """A bundle is larger than the operator allows."""

    def __init__(self, what: str, max_bytes: int, way_out: str = "leave out what the page does not use") -> None:
        super().__init__(f"{what} is larger than {max_bytes:,} bytes: {way_out}, or raise FOURUP_MAX_BUNDLE_BYTES.")


class TokenError(InputError):
    """One token or group cannot be used. The rest of the file may be sound."""


class MissingFontError(InputError):
    """No family of a stack is shipped or added."""


class InvisibleKnobError(InputError):
    """A varied knob does nothing that can be seen on this bundle. `allowed` names the knobs that do."""


class ConflictError(FourupError):
    """The request does not fit the state that its subject is in: it is stale, or contradicts an earlier one."""


class StoreError(FourupError):
    """The database or the home cannot be reached or used."""

    retryable = True


class DamagedError(StoreError):
    """One stored thing is not as it was written. All else is sound."""

    retryable = False


class RenderError(FourupError):
    """A render did not end in a result."""


class BrowserMissingError(RenderError):
    """No Chromium was found, or it does not start."""


class BrowserLostError(RenderError):
    """The browser went away under the render."""

    retryable = True


class BundleFailedError(RenderError):
    """The bundle's own fault: it hung, crashed its page or passed a limit. Trying again will not help."""


class VisitFailedError(BundleFailedError):
    """The page cannot be taken to the screen that was asked for: its route, its story or one of its steps failed."""

    def __init__(self, message: str, *, field: str) -> None:
        super().__init__(message)
        self.field = field


class PictureHostError(RenderError):
    """An allowed host did not answer. A placeholder now and the picture later would be two stimuli under one name."""

    retryable = True


class OverloadedError(RenderError):
    """The queue is full."""

    retryable = True

    def __init__(self, message: str, *, retry_after: int = 1) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class UnavailableError(RenderError):
    """Nothing can render now: Redis is away or full, no worker runs, or the process is stopping."""

    retryable = True
