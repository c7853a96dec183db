"""Keeping credentials out of recorded data: by the names that they go under, by their shape and by their values."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

REDACTED = "redacted"

_SECRET = re.compile(r"passw(or)?d|passphrase|secret|api.?key|private.?key|access.?key|authorization|cookie", re.I)
_TOKEN = re.compile(r"token|jwt|session|csrf|xsrf|credential|signature|bearer|^(auth|key|sig|sid|pwd)$", re.I)
_CURSOR = re.compile(r"page|next|prev|cursor|continu|sync", re.I)
# A signed token's claims are data that a page may read. Without its signature it opens nothing.
_SIGNED = re.compile(rb"(?<![\w-])(eyJ[\w-]{4,}+\.[\w-]{4,}+\.)[\w-]{8,}+")
_SHORTEST = 12  # Characters. A shorter "token" is a coin's symbol or a word, and a shorter cookie is a preference.


def is_credential(name: str, value: str) -> bool:
    """Whether a field, a header or a parameter of this name and value would let somebody in."""
    if _SECRET.search(name):
        return bool(value)
    return bool(_TOKEN.search(name) and not _CURSOR.search(name) and looks_secret(value))


def looks_secret(value: str) -> bool:
    """Not a phrase, a date or an address."""
    is_date = re.match(r"\d{4}-\d\d-\d\d(?:T|$)", value)
    return len(value) >= _SHORTEST and not is_date and not re.search(r"\s|^/|://", value)


def credentials_in(data: Any, name: str = "") -> Iterator[str]:
    """Those in parsed JSON."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from credentials_in(value, key)
    elif isinstance(data, list):
        for item in data:
            yield from credentials_in(item, name)
    elif isinstance(data, str) and is_credential(name, data):
        yield data


def without_credentials(body: bytes, known: Collection[str] = ()) -> bytes:
    """`known` are values that are secret wherever they stand, such as those that came as cookies."""
    body = _SIGNED.sub(rb"\1" + REDACTED.encode(), body)
    for secret in sorted(known, key=len, reverse=True):
        for spelling in {secret, json.dumps(secret)[1:-1].replace("/", r"\/")}:
            body = body.replace(spelling.encode(errors="replace"), REDACTED.encode())
    with suppress(ValueError, RecursionError):
        data = json.loads(body)
        if (clean := _cleaned(data, "")) != data:
            return json.dumps(clean).encode()
    return body


def _cleaned(data: Any, name: str) -> Any:
    if isinstance(data, dict):
        return {key: _cleaned(value, key) for key, value in data.items()}
    if isinstance(data, list):
        return [_cleaned(item, name) for item in data]
    is_secret = isinstance(data, str) and is_credential(name, data) and not data.endswith(f".{REDACTED}")
    return REDACTED if is_secret else data
