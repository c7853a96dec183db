"""Pydantic's findings as input errors, so that HTTP and the command word them alike."""

from collections.abc import Mapping
from typing import Any

from core.errors import InputError

_PLACES = ("body", "query", "path", "header")


def input_error_of(finding: Mapping[str, Any]) -> InputError:
    """Word one item of `ValidationError.errors()`."""
    steps = [str(step) for step in finding["loc"]]
    field = ".".join(steps[1:] if len(steps) > 1 and steps[0] in _PLACES else steps)
    details = finding.get("ctx", {})
    cause = details.get("error")
    if isinstance(cause, InputError):
        # In a list of thousands, the cause alone does not say which item has it.
        place = f"{field}: " if any(isinstance(step, int) for step in finding["loc"]) else ""
        return InputError(f"{place}{cause}", field=cause.field or field, allowed=cause.allowed)
    if finding["type"] == "json_invalid":
        return InputError(f"The body is not valid JSON: {cause}.", field="body")
    if field == "body" or (not field and finding["type"] == "model_type"):
        return InputError("The body must be a JSON object, sent as Content-Type: application/json.", field="body")
    choices = str(details.get("expected", "")).replace(" or ", ", ").split(", ")
    message = str(finding["msg"]).removeprefix("Value error, ").rstrip(".")
    return InputError(
        f"{field}: {message}." if field else f"{message}.",
        field=field or None,
        allowed=[choice.strip("'") for choice in choices if choice],
    )
