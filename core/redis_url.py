"""FOURUP_REDIS_URL, read once for both of the fleet's clients.

redis-py and Celery read a URL differently: Celery takes other options, and by itself checks no certificate.
"""

import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from pydantic import BaseModel, BeforeValidator, ConfigDict, DirectoryPath, Field, FilePath, ValidationError

_URL = re.compile(r"rediss?://([^/?#]*@)?([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/\d*)?(\?.*)?")


class _Options(BaseModel):
    """Each field is a keyword of redis-py's connections."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def keywords(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


class Login(_Options):
    db: int = Field(0, ge=0)
    username: str | None = None
    password: str | None = Field(None, repr=False)


class Socket(_Options):
    socket_timeout: float = Field(10, ge=2)
    """Seconds of silence after which Redis counts as away. Both clients wait for work a second at a time."""
    socket_connect_timeout: float = Field(10, gt=0)
    socket_keepalive: bool | None = None
    health_check_interval: int | None = Field(None, ge=1)
    client_name: str | None = Field(None, pattern=r"^[!-~]+$")


class Tls(_Options):
    ssl_cert_reqs: Annotated[
        Literal["required", "optional", "none"],
        BeforeValidator(lambda text: text.lower().removeprefix("cert_")),  # Celery's manual writes CERT_REQUIRED.
    ] = "required"
    ssl_check_hostname: bool = True
    ssl_ca_certs: FilePath | None = None
    ssl_ca_path: DirectoryPath | None = None
    ssl_certfile: FilePath | None = None
    ssl_keyfile: FilePath | None = None
    ssl_password: str | None = Field(None, repr=False)


class RedisUrl(BaseModel):
    model_config = ConfigDict(frozen=True)

    host: str
    port: int
    login: Login
    socket: Socket
    tls: Tls | None

    @classmethod
    def read(cls, url: str) -> Self:
        """Raises ValueError, which repeats no value of the URL, since any may be part of a mistyped password."""
        if not _URL.fullmatch(url):
            raise ValueError(
                "it must be redis://[USER:PASSWORD@]HOST[:PORT][/NUMBER], or rediss:// for TLS, as in "
                "redis://127.0.0.1:6379/0, with any / ? # or @ in the password percent-encoded"
            )
        parts = urlsplit(url)
        named = {"username": parts.username, "password": parts.password}
        given = {"db": parts.path.strip("/") or "0"} | dict(parse_qsl(parts.query))
        given |= {name: unquote(value) for name, value in named.items() if value}
        login, socket = _taken(Login, given), _taken(Socket, given)
        tls = _taken(Tls, given) if parts.scheme == "rediss" else None
        if given:
            name = next(iter(given))
            known = ", ".join([*Login.model_fields, *Socket.model_fields, *Tls.model_fields])
            reason = "needs rediss://" if name in Tls.model_fields else f"is not one of {known}"
            raise ValueError(f"its option {name} {reason}")
        return cls(host=parts.hostname or "", port=parts.port or 6379, login=login, socket=socket, tls=tls)

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def without_options(self) -> str:
        user, password = (quote(part or "", safe="") for part in (self.login.username, self.login.password))
        return f"{'rediss' if self.tls else 'redis'}://{user}:{password}@{self.address}/{self.login.db}"


def _taken[Group: _Options](group: type[Group], given: dict[str, str]) -> Group:
    """Removes the group's options from those given."""
    try:
        return group.model_validate({name: given.pop(name) for name in group.model_fields if name in given})
    except ValidationError as error:
        problem = error.errors()[0]
        raise ValueError(f"its option {problem['loc'][0]} is refused ({problem['msg']})") from None
