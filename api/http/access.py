"""Who may call: the API key, and the rules that keep another site from driving a local server."""

import hmac
import ipaddress
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from starlette.exceptions import HTTPException

from core.settings import Settings


class Access:
    def __init__(self, settings: Settings) -> None:
        self._key = (settings.api_key or "").encode()
        self._origins = {origin.rstrip("/").lower() for origin in settings.cors_origins}
        self._hosts = {_host_name(host) for host in settings.allowed_hosts}
        if settings.public_url:
            origin = _origin_of(settings.public_url)
            self._origins.add(origin)
            self._hosts.add(_host_name(origin.partition("://")[2]))
        # A page that rebinds its own name to this server still lacks the key.
        self._any_host = "*" in self._hosts or bool(self._key and not settings.allowed_hosts)

    def check_host(self, host: str) -> None:
        """Refuses DNS rebinding, in which a site points a name of its own at this address."""
        if not (self._any_host or _cannot_be_rebound(host) or _host_name(host) in self._hosts):
            raise HTTPException(
                403, f"This server does not answer to the name {host!r}: add it to FOURUP_ALLOWED_HOSTS."
            )

    def lists(self, origin: str) -> bool:
        return origin.lower() in self._origins or "*" in self._origins

    def has_key(self, headers: Mapping[str, str]) -> bool:
        """Where the server has no key, any that is sent will do."""
        scheme, _, key = headers.get("authorization", "").partition(" ")
        given = key.strip().encode("latin-1")
        return scheme.lower() == "bearer" and (not self._key or hmac.compare_digest(given, self._key))

    def admit(self, headers: Mapping[str, str], method: str) -> None:
        """Raises unless the caller may use the routes that are not public."""
        if self._key:
            if not self.has_key(headers):
                raise HTTPException(
                    401,
                    "The API key is missing or wrong: send FOURUP_API_KEY as `Authorization: Bearer KEY`.",
                    {"WWW-Authenticate": "Bearer"},
                )
        elif _from_another_site(headers, method):
            origin = headers.get("origin") or _origin_of(headers.get("referer", ""))
            if not self.lists(origin):
                raise HTTPException(
                    403,
                    f"A page on {origin or 'another site'} may not call this route: add its origin to "
                    "FOURUP_CORS_ORIGINS. Card URLs and an elicitation's own routes are open to every origin.",
                )


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"


def _from_another_site(headers: Mapping[str, str], method: str) -> bool:
    """By https://www.w3.org/TR/fetch-metadata/, else by Origin. A caller that sends neither is no browser."""
    if site := headers.get("sec-fetch-site"):
        followed_link = method == "GET" and headers.get("sec-fetch-dest") == "document" and "sec-fetch-user" in headers
        return site not in ("same-origin", "none") and not followed_link
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2].lower() != headers.get("host", "").lower()


def _origin_of(url: str) -> str:
    return "/".join(url.lower().split("/")[:3])


def _host_name(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0].lower().rstrip(".")


@lru_cache(maxsize=64)
def _cannot_be_rebound(host: str) -> bool:
    name = _host_name(host)
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    return name == "localhost" or name.endswith(".localhost")
