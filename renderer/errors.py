"""How a render fails."""


class RenderError(Exception):
    """A render did not end in a result. The message names the cause and the way out."""

    retryable = False


class BrowserMissingError(RenderError):
    """No Chromium was found, or it does not start."""


class BundleFailedError(RenderError):
    """The bundle's own fault: it hung, crashed its page or passed a limit. Trying again will not help."""


class BrowserLostError(RenderError):
    """The browser went away under the render."""

    retryable = True
