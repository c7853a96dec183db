"""The script that runs in every page before the bundle's own, put together from the files in page/."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

PAGE = Path(__file__).parent / "page"

# They share one scope, in this order.
_SCRIPTS = """clock chance isolation tree reads observers motion arrivals settle sheets marks trace state snapshot
    layers commands"""
_STYLES = ("still", "defaults", "ended")


@cache
def source(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


@cache
def runtime() -> str:
    """The same for every load, so that the browser is sent it and compiles it once. `start` sets it going."""
    body = "\n".join(source(f"{name}.js") for name in _SCRIPTS.split())
    styles = json.dumps({name: source(f"{name}.css") for name in _STYLES})
    return f"window.__start = (config, STYLES = {styles}) => {{\ndelete window.__start;\n{body}\n}}"


def start(config: Mapping[str, object]) -> str:
    return f"__start({json.dumps(config)})"
