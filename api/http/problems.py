"""Errors as problem documents (https://www.rfc-editor.org/rfc/rfc9457). The one place where they get a status."""

import json
import math
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError
from starlette.exceptions import HTTPException

from core.errors import (
    BundleFailedError,
    ConflictError,
    FourupError,
    InputError,
    NotFoundError,
    OverloadedError,
    RenderError,
    StoreError,
)
from core.validation import input_error_of

MEDIA_TYPE = "application/problem+json"

_STATUSES: tuple[tuple[type[Exception], int], ...] = (
    (NotFoundError, 404),
    (ConflictError, 409),
    (InputError, 422),
    (BundleFailedError, 422),
    (OverloadedError, 429),
    (RenderError, 503),
    (StoreError, 503),
)
EXPECTED: tuple[type[Exception], ...] = (
    HTTPException,
    RequestValidationError,
    ValidationError,
    FourupError,
)


class Problem(BaseModel):
    type: str = "about:blank"
    title: str = Field(examples=["Unprocessable Entity"])
    status: int = Field(examples=[422])
    detail: str = Field(description="The cause and the way out.", examples=["There is no knob 'raduis': the knobs…"])
    field: str | None = Field(None, description="The input at fault.", examples=["raduis"])
    allowed: list[str] | None = Field(None, description="What it could have been.", examples=[["contrast", "radius"]])
    retryable: bool = Field(False, description="The same request may work after `Retry-After` seconds.")


RESPONSES: dict[int | str, dict[str, Any]] = {
    statuses: {"description": meaning, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for statuses, meaning in (("4XX", "The request is refused."), ("503", "Nothing can render now."))
}


def problem_of(error: Exception) -> Problem:
    if isinstance(error, RequestValidationError | ValidationError):
        error = input_error_of(error.errors()[0])
    if isinstance(error, HTTPException):
        status, detail = error.status_code, str(error.detail)
        if detail == HTTPStatus.NOT_FOUND.phrase:
            detail = "There is nothing at this path: /docs lists the routes."
    else:
        status = next((status for kind, status in _STATUSES if isinstance(error, kind)), 500)
        detail = str(error) if status != 500 else "fourup failed. The server's log has the cause."
    return Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        detail=detail,
        field=getattr(error, "field", None),
        allowed=list(getattr(error, "allowed", ())) or None,
        retryable=isinstance(error, FourupError) and error.retryable,
    )


def response_for(error: Exception) -> Response:
    problem = problem_of(error)
    headers = {"Cache-Control": "no-store", **(getattr(error, "headers", None) or {})}
    if isinstance(error, FourupError) and error.retryable:
        headers["Retry-After"] = str(math.ceil(error.retry_after))
    # `json` escapes a lone surrogate that a message quotes from the request; pydantic's encoder would raise.
    return Response(json.dumps(problem.model_dump(exclude_none=True)), problem.status, headers, MEDIA_TYPE)


def handle_errors(app: FastAPI) -> None:
    async def handle(_: Request, error: Exception) -> Response:
        return response_for(error)

    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, handle)
