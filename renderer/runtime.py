"""The script that runs in every page before the bundle's own, put together from the files in page/."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

PAGE = Path(__file__).parent / "page"

# They share one scope, in this order.
_SCRIPTS = (
    "clock chance isolation tree reads observers motion arrivals settle sheets marks trace state snapshot commands"
)
_STYLES = ("still", "defaults", "ended")


@cache
def source(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


def runtime(config: Mapping[str, object]) -> str:
    body = "\n".join(source(f"{name}.js") for name in _SCRIPTS.split())
    styles = {name: source(f"{name}.css") for name in _STYLES}
    return f"((config, STYLES) => {{\n{body}\n}})({json.dumps(config)}, {json.dumps(styles)})"
