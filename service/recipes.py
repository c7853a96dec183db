"""A card's URL: a job and the render environment, signed, so that it needs neither a key nor stored state."""

import base64
import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from packs.errors import NotFoundError
from renderer.job import Job
from service.context import Context
from worker.settings import Settings

CARDS = "/v1/cards"
_SIGNATURE_BYTES = 16  # 128 bits cannot be guessed; more only lengthens the URL.

ORIGIN: ContextVar[str] = ContextVar("origin", default="")
"""The address at which the current caller reached this server. With it, a URL works in any site's `<img>`."""


@dataclass(frozen=True)
class Recipe:
    job: Job
    environment: str


class Signer:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.secret or _stored_secret(settings.home / "secret"))

    def sign(self, recipe: Recipe) -> str:
        """The recipe as a file name."""
        text = _encode(f"{recipe.environment}\n{recipe.job.model_dump_json(exclude_defaults=True)}".encode())
        return self._signed(text, recipe.job.frame.format.replace("jpeg", "jpg"))

    def read(self, name: str) -> Recipe:
        text, extension = name.partition(".")[0], name.rpartition(".")[2]
        if not (name.isascii() and hmac.compare_digest(name, self._signed(text, extension))):
            raise NotFoundError(
                "This server did not sign that card URL: use it unchanged, and give every API node the same "
                "FOURUP_HOME or FOURUP_SECRET.",
                field="recipe",
            )
        environment, _, job = base64.urlsafe_b64decode(text + "==").decode().partition("\n")
        return Recipe(Job.model_validate_json(job), environment)

    def _signed(self, text: str, extension: str) -> str:
        signature = hmac.digest(self._secret, f"{text}.{extension}".encode(), "sha256")
        return f"{text}.{_encode(signature[:_SIGNATURE_BYTES])}.{extension}"


async def card_url(context: Context, job: Job) -> str:
    """Depends on the caller's address and on the browser's version, so store the job and not its URL."""
    environment = await context.renders.environment()
    return absolute_url(context, f"{CARDS}/{context.signer.sign(Recipe(job, environment.id))}")


def absolute_url(context: Context, path: str) -> str:
    return (context.settings.public_url or ORIGIN.get()).rstrip("/") + path


def _encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _stored_secret(path: Path) -> str:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(32))
            draft.flush()
            os.fsync(draft.fileno())
            # A link fails where the name is taken, so processes that start together agree on one secret.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
