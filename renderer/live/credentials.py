"""What would let somebody into the app that is being copied, so that none of it is stored."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from playwright.async_api import Cookie

from corpus.sites.credentials import REDACTED, credentials_in, is_credential, looks_secret, without_credentials

_RANDOM = re.compile(r"(?=.*\d)\S{20,}")


class Credentials:
    def __init__(self) -> None:
        self._known: set[str] = set()

    def note(self, values: Mapping[str, str]) -> None:
        """Headers, parameters or the items of a storage, by name."""
        for name, value in values.items():
            found = [part for part in (value, value.rpartition(" ")[2]) if is_credential(name, part)]
            with suppress(ValueError, RecursionError):
                found += credentials_in(json.loads(value))
            self._known.update(filter(looks_secret, found))

    def note_cookie(self, cookie: Cookie) -> None:
        """A cookie may also be a preference, whose value the page uses as a class name."""
        for value in {cookie["value"], unquote(cookie["value"])}:
            self.note({cookie["name"]: value})
            if looks_secret(value) and (cookie["httpOnly"] or _RANDOM.fullmatch(value)):
                self._known.add(value)

    def clean(self, text: str) -> str:
        return self.clean_bytes(text.encode()).decode()

    def clean_bytes(self, data: bytes) -> bytes:
        return without_credentials(data, self._known)

    def clean_attributes(self, attributes: Mapping[str, str]) -> dict[str, str]:
        """A field's value goes by the field's name, so that a password which was revealed is left out too."""
        field = attributes.get("name") or attributes.get("id", "")

        def is_secret(name: str, value: str) -> bool:
            if name == "value":
                return attributes.get("type") not in ("submit", "button") and is_credential(field, value)
            return is_credential(name, value) and looks_secret(value)

        return {
            name: REDACTED if value.strip("•") and is_secret(name, value) else self.clean(value)
            for name, value in attributes.items()
        }

    def clean_url(self, url: str) -> str:
        parts = urlsplit(url)
        query = urlencode([it for it in parse_qsl(parts.query) if not is_credential(*it)], safe=":;,@|")
        fragment = "" if "=" in parts.fragment else parts.fragment
        host = parts.netloc.rpartition("@")[2]
        return self.clean(parts._replace(netloc=host, query=query, fragment=fragment).geturl())
