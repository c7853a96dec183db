"""URLs that hold their own recipe, signed, so that they need neither a key nor stored state."""

import base64
import hmac
import os
import secrets
import tempfile
import zlib
from contextlib import suppress
from contextvars import ContextVar
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import BaseModel

from core.errors import NotFoundError
from core.settings import Settings
from renderer.job import Job
from worker.renders import Renders

CARDS = "/v1/cards"
_SIGNATURE_BYTES = 16  # 128 bits cannot be guessed; more only lengthens the URL.

ORIGIN: ContextVar[str] = ContextVar("origin", default="")
"""The address at which the current caller reached this server. With it, a URL works in any site's `<img>`."""


class Recipe[Subject: BaseModel](NamedTuple):
    subject: Subject
    environment: str
    """The render environment in which the subject gives the URL's bytes."""


class Signer:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.secret or _stored_secret(settings.home / "secret"))

    def sign[Subject: BaseModel](self, recipe: Recipe[Subject], extension: str) -> str:
        """The recipe as a file name."""
        text = f"{recipe.environment}\n{recipe.subject.model_dump_json(exclude_defaults=True)}"
        return self._signed(type(recipe.subject), _encode(zlib.compress(text.encode(), wbits=-15)), extension)

    def read[Subject: BaseModel](self, kind: type[Subject], name: str) -> Recipe[Subject]:
        text, extension = name.partition(".")[0], name.rpartition(".")[2]
        if not (name.isascii() and hmac.compare_digest(name, self._signed(kind, text, extension))):
            raise NotFoundError(
                "This server did not sign that URL: use it unchanged, and give every API node the same "
                "FOURUP_HOME or FOURUP_SECRET.",
                field="recipe",
            )
        environment, _, subject = zlib.decompress(base64.urlsafe_b64decode(text + "=="), -15).partition(b"\n")
        return Recipe(kind.model_validate_json(subject), environment.decode())

    def _signed(self, kind: type[BaseModel], text: str, extension: str) -> str:
        signature = hmac.digest(self._secret, f"{kind.__name__} {text}.{extension}".encode(), "sha256")
        return f"{text}.{_encode(signature[:_SIGNATURE_BYTES])}.{extension}"


class Urls:
    """They depend on the caller's address and on the browser's version, so store a job and not its URL."""

    def __init__(self, settings: Settings, renders: Renders) -> None:
        self._settings = settings
        self._renders = renders

    @cached_property
    def signer(self) -> Signer:
        return Signer.of(self._settings)

    async def card(self, job: Job) -> str:
        return await self.signed(CARDS, job, extension_of(job))

    async def signed(self, folder: str, subject: BaseModel, extension: str) -> str:
        environment = await self._renders.environment()
        return self.absolute(f"{folder}/{self.signer.sign(Recipe(subject, environment.id), extension)}")

    def absolute(self, path: str) -> str:
        return (self._settings.public_url or ORIGIN.get()).rstrip("/") + path


@lru_cache(maxsize=4096)  # A card is fetched many times, and reading its name costs as much as sending its bytes.
def read_card(signer: Signer, name: str) -> Recipe[Job]:
    return signer.read(Job, name)


def extension_of(job: Job) -> str:
    return "html" if job.kind == "snapshot" else job.frame.format.replace("jpeg", "jpg")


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
