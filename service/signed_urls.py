"""URLs that hold their own recipe, signed, so that they need neither a key nor stored state."""

import base64
import hmac
import secrets
import zlib
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from pydantic import BaseModel

from core.database.access import Database
from core.database.files import OTHER_SECRETS, SECRET, SHORTEST_SECRET
from core.errors import DamagedError, NotFoundError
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
    def __init__(self, secret: str, others: Callable[[], Iterable[str]] = tuple) -> None:
        """`others` gives further secrets whose URLs are valid."""
        self._secret, self._others = secret.encode(), others

    @classmethod
    def of(cls, settings: Settings) -> Self:
        if settings.secret:
            return cls(settings.secret)
        database = Database.of(settings)
        others = database.files(OTHER_SECRETS)
        return cls(_stored_secret(database), lambda: filter(None, (_text(others.recall(it)) for it in others.names())))

    def sign[Subject: BaseModel](self, recipe: Recipe[Subject], extension: str) -> str:
        """The recipe as a file name."""
        text = f"{recipe.environment}\n{recipe.subject.model_dump_json(exclude_defaults=True)}"
        return self._signed(type(recipe.subject), _encode(zlib.compress(text.encode(), wbits=-15)), extension)

    def read[Subject: BaseModel](self, kind: type[Subject], name: str) -> Recipe[Subject]:
        if not (self._made(kind, name) or any(Signer(it)._made(kind, name) for it in self._others())):
            raise NotFoundError(
                "This server did not sign that URL: use it unchanged, and give every API node the same "
                "FOURUP_DATABASE_URL, FOURUP_HOME or FOURUP_SECRET.",
                field="recipe",
            )
        packed = base64.urlsafe_b64decode(name.partition(".")[0] + "==")
        environment, _, subject = zlib.decompress(packed, -15).partition(b"\n")
        return Recipe(kind.model_validate_json(subject), environment.decode())

    def key_for(self, purpose: str) -> bytes:
        """A key for another use, from which the secret cannot be told."""
        return hmac.digest(self._secret, f"key for {purpose}".encode(), "sha256")

    def _made(self, kind: type[BaseModel], name: str) -> bool:
        text, extension = name.partition(".")[0], name.rpartition(".")[2]
        return name.isascii() and hmac.compare_digest(name, self._signed(kind, text, extension))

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


def _stored_secret(database: Database) -> str:
    files = database.files(".")
    if not files.has(SECRET):
        files.add(SECRET, secrets.token_urlsafe(32).encode())
    if len(secret := _text(files.get(SECRET))) < SHORTEST_SECRET:
        raise DamagedError(
            "The stored secret that signs URLs is empty or cut short: restore the file `secret` in FOURUP_HOME. "
            "Deleting it makes a new one, which ends every URL given out."
        )
    return secret


def _text(data: bytes | None) -> str:
    return (data or b"").decode(errors="replace").strip(" \t\r\n\0")
