"""Variables that a theme file uses and that its build sets: Tailwind's colours, and the families of next/font."""

import re
from functools import cache
from pathlib import Path

_PALETTE = Path(__file__).parent / "tailwind" / "palette.css"
_FONT = re.compile(r"font-((?!(?:sans|serif|mono|body|heading|display|code|family)$)[a-z][a-z0-9-]{0,60})")


def outside_value(name: str) -> str | None:
    if font := _FONT.fullmatch(name):
        # By custom the variable is named for its family, and next/font puts a system font behind it.
        family = font[1].replace("geist-sans", "geist").replace("-", " ").title()
        return f"{family}, {'monospace' if re.search('Mono|Code', family) else 'sans-serif'}"
    return _palette().get(name)


@cache
def _palette() -> dict[str, str]:
    return dict(re.findall(r"--([\w-]+): (.+);", _PALETTE.read_text()))
