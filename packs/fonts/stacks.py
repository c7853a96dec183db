"""CSS font stacks to lists of family names and back (https://www.w3.org/TR/css-fonts-4/#font-family-prop)."""

import re
from collections.abc import Iterable

from core.errors import InputError

KEYWORDS = frozenset(
    {"serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "math", "emoji"}
    | {"ui-serif", "ui-sans-serif", "ui-monospace", "ui-rounded", "-apple-system"}
)
"""Names that lose their meaning in quotes."""

# Nothing here can end a string, a declaration or a <style> element.
_FAMILY = re.compile(r"[\w.+&!'@#-][\w .+&!'@#-]{0,127}")


def family_name(text: str) -> str:
    """One family's name with its spaces tidied. Raises `InputError` for what is not a name."""
    name = " ".join(text.split())
    if not _FAMILY.fullmatch(name):
        raise InputError(f"{text.strip()[:80]!r} is not a font family: use letters, digits, spaces and hyphens.")
    return name.lower() if name.lower() in KEYWORDS else name


def families_of(stack: str) -> tuple[str, ...]:
    """The names in a stack. Theme editors leave `Source Serif 4` unquoted, which CSS forbids; it is read anyway."""
    return tuple(family_name(part.strip().strip("\"'")) for part in stack.strip(", ").split(","))


def stack_of(families: Iterable[str]) -> str:
    return ", ".join(name if name in KEYWORDS else f'"{name}"' for name in map(family_name, families))
