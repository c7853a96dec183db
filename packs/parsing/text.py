"""A theme file's bytes as text or JSON, and its faults as sentences."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tinycss2.bytes import decode_stylesheet_bytes

from core.errors import InputError

MAX_DEPTH = 128  # Of JSON. Whatever walks it may then recurse.
# Joiners and tags make one emoji of several, and Persian and Indic words are spelled with them.
_SHAPING = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")


def text_of(data: bytes | str) -> str:
    return data if isinstance(data, str) else str(decode_stylesheet_bytes(data)[0])


def json_of(data: bytes | str) -> dict[str, Any]:
    if not isinstance(root := json_value(data), dict):
        raise InputError("its JSON is not an object")
    return root


def json_value(data: bytes | str) -> Any:
    too_deep = InputError(f"its JSON is nested more than {MAX_DEPTH} deep")
    try:
        root = json.loads(text_of(data), strict=False)
    except ValueError as error:
        raise InputError(f"it is not valid JSON ({error})") from None
    except RecursionError:
        raise too_deep from None
    level: list[Any] = [root] if isinstance(root, dict | list) else []
    for _ in range(MAX_DEPTH):
        parts = (part for node in level for part in (node.values() if isinstance(node, dict) else node))
        if not (level := [part for part in parts if isinstance(part, dict | list)]):
            return root
    raise too_deep


def printable(text: str) -> str:
    """One line with nothing in it that a terminal would act on, or that UTF-8 cannot hold."""
    return " ".join("".join(sign if sign.isprintable() or _SHAPING.match(sign) else " " for sign in text).split())


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Readers raise a clause, such as "it sets no colour". This makes it a sentence about the file."""
    try:
        yield
    except InputError as error:
        message = f"{name} cannot be used as a theme: {str(error).rstrip('.')}."
        raise InputError(printable(message), field="theme", allowed=map(printable, error.allowed)) from None
