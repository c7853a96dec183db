"""Every setting of the product. Each comes from the environment variable FOURUP_<NAME>."""

import base64
import os
import re
from pathlib import Path
from typing import Annotated

from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    BeforeValidator,
    ByteSize,
    Field,
    TypeAdapter,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from core.errors import InputError
lazy from core.redis_url import RedisUrl

PREFIX = "FOURUP_"
WEBHOOK_PREFIX = "whsec_"
MIB = 1024 * 1024


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _folder(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise ValueError(f"{path.parts[0]} is nobody's home folder") from None


def _with_scheme(url: str) -> str:
    if not re.fullmatch(r"[a-zA-Z][\w+.-]*://\S+", url):
        raise ValueError(f"{url!r} must start with its scheme, as in https://example.com")
    return url


def _web_address(url: str) -> str:
    try:
        return str(TypeAdapter(AnyHttpUrl).validate_python(url))
    except ValidationError:
        raise ValueError("it must be an address such as https://example.com/hooks/fourup") from None


def _webhook_secret(secret: str) -> str:
    """Receivers' libraries take Base64 after the prefix. Any other text is the key itself."""
    if secret.startswith(WEBHOOK_PREFIX):
        key = base64.b64decode(secret.removeprefix(WEBHOOK_PREFIX), validate=True)
    else:
        key = secret.encode()
    if len(key) < 16:
        raise ValueError("it must have at least 16 bytes")
    return WEBHOOK_PREFIX + base64.b64encode(key).decode()


def _default_home() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "fourup"


Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
"""A list, written with commas."""
Size = Annotated[int, BeforeValidator(TypeAdapter(ByteSize).validate_python), Field(gt=0)]
"""A number of bytes, also written as 512MB or 2GiB."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, str_strip_whitespace=True, frozen=True)

    home: Annotated[Path, AfterValidator(_folder)] = Field(default_factory=_default_home)
    """The embedded picture cache, and without PostgreSQL all stored data."""
    redis_url: str | None = Field(None, repr=False)
    """Set, renders run on Celery workers and are cached in this Redis."""
    database_url: str | None = Field(None, repr=False)
    """Where stored data is kept. Unset is SQLite under `home`."""
    chromium: str | None = None
    """The browser's path or command name. Unset looks in the usual places."""

    api_key: str | None = Field(None, repr=False)
    secret: str | None = Field(None, repr=False)
    """Signs card URLs. Unset is a random one, which is stored."""
    public_url: Annotated[str, AfterValidator(_with_scheme)] | None = None
    """What card URLs start with, behind a proxy or a CDN. Unset is the host that the caller used."""
    cors_origins: Names = ()
    allowed_hosts: Names = ()
    """Host names that the server answers to, beside the loopback ones."""
    picture_hosts: Names = ()
    """Hosts that a bundle's remote pictures may be fetched from, once, at its first render."""
    webhook_url: Annotated[str, AfterValidator(_web_address)] | None = Field(None, repr=False)
    """Is told when a person's packs are ready."""
    webhook_secret: Annotated[str, AfterValidator(_webhook_secret)] | None = Field(None, repr=False)
    """Signs those notices. Unset is derived from `secret`."""

    cache_bytes: Size = 1024 * MIB
    """About 6,000 full-size pictures."""
    slots: int | None = Field(None, ge=1, le=256)
    """Browsers of one process, each of which runs one render at a time. Unset follows the number of cores."""
    deadline: float = Field(20, gt=0, le=3600)
    """Seconds that one render may take. The slowest real bundles take about two."""
    max_queue: int = Field(512, ge=1)
    """Renders that may wait in one process at each priority: about ten seconds of work for two cores."""
    max_wait: float = Field(40, gt=0)
    """Seconds that an interactive render may wait. With the deadline, it makes the minute that proxies allow."""
    max_batch: int = Field(100_000, ge=1)
    """Stimuli in one batch: a set of four for each bundle of a large corpus, three times over."""
    max_bundle_bytes: Size = 256 * MIB
    """A site whose pages are drawn ahead of time has a few hundred kB for each."""
    max_request_bytes: Size = 8_000_000
    """A JSON body: a batch that lists some 50,000 stimuli."""
    max_pixels: int = Field(80_000_000, ge=1)
    """Of a viewport or a full page at its scale: a 4K screen at scale 3."""
    max_page_height: int = Field(30_000, ge=1)
    """CSS pixels of a full page: about three times a long landing page."""
    max_css_nesting: int = Field(32, ge=1, le=64)
    """Brackets within brackets in a bundle's CSS. Compiled builds stay under ten."""
    max_picture_bytes: Size = 10_000_000
    """One remote picture of a bundle."""
    max_remote_pictures: int = Field(200, ge=0)
    """Of one bundle."""
    max_theme_bytes: Size = 2 * MIB
    """A theme is a few KB, and a whole compiled stylesheet a few hundred."""
    max_font_bytes: Size = 64 * MIB
    """The largest CJK fonts are about 40 MB."""
    keep_batches_days: float = Field(7, gt=0)

    @field_validator("cors_origins")
    @classmethod
    def _are_origins(cls, origins: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(origin if origin in ("*", "null") else _with_scheme(origin) for origin in origins)

    @field_validator("redis_url")
    @classmethod
    def _is_redis(cls, url: str | None) -> str | None:
        if url:
            RedisUrl.read(url)
        return url


def read_settings() -> Settings:
    """The settings in the environment. A bad one raises InputError, which names its variable."""
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"{PREFIX}{problem['loc'][0]}".upper()
        reason = problem["msg"].removeprefix("Value error, ")
        raise InputError(f"{name} cannot be used: {reason}. Correct or unset it.", field=name) from None
