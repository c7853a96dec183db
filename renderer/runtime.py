"""The script that runs in every page before the bundle's own, linked from the ES modules in page/.

A browser runs modules late and asynchronously, and can be given only a classic script to run first. Linking them here
spares users a build step. Each module becomes a block, in the order in which a browser would run them. Only these forms
are linked, each at the start of a line, and any other import or export is refused, as is a cycle:

    import { a, b } from "./module.js";
    import "./module.js";
    import text from "./any.css" with { type: "text" };
    export const a = ...
"""

import json
import posixpath
import re
from functools import cache
from pathlib import Path

from renderer.messages import Config

PAGE = Path(__file__).parent / "page"

_CONFIG = "fourup:config"
"""The one module that is no file. It exports the `config` of this load."""

_IMPORT = re.compile(r'^import (?:\{(?P<names>\s*\w+(?:,\s*\w+)*,?\s*)\} from )?"(?P<path>[^"]+)";', re.MULTILINE)
_TEXT_IMPORT = re.compile(r'^import (?P<name>\w+) from "(?P<path>[^"]+)" with \{ type: "text" \};', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=const (\w+) =)", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^ *(?:import|export|var)\b.*", re.MULTILINE)


@cache
def source(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


@cache
def runtime() -> str:
    """The same for every load, so that the browser is sent it and compiles it once. `start` sets it going."""
    return f"window.__start = ($config) => {{\ndelete window.__start;\n{link(PAGE, 'main.js')};\n}}"


def start(config: Config) -> str:
    return f"__start({json.dumps(config)})"


@cache
def measuring() -> str:
    """An expression that gives a `Measured` as JSON. One string crosses the protocol much faster than a tree."""
    return f"JSON.stringify({link(PAGE, 'capture/measure.js')}.measure())"


@cache
def exported(module: str, name: str) -> str:
    """An expression that gives one export of a module in page/."""
    return f"{link(PAGE, module)}.{name}"


def link(folder: Path, entry: str) -> str:
    """An expression that runs a module and all that it imports, and gives its exports."""
    linker = _Linker(folder)
    linker.add(entry)
    return f'(($modules) => {{\n"use strict";\n{"".join(linker.blocks)}return {_exports_of(entry)};\n}})({{}})'


class _Linker:
    def __init__(self, folder: Path) -> None:
        self.blocks: list[str] = []
        self._folder = folder
        self._exports: dict[str, list[str]] = {}

    def add(self, name: str, importers: tuple[str, ...] = ()) -> None:
        if name in importers:
            raise ImportError(f"These modules import each other: {' > '.join((*importers, name))}.")
        if name in self._exports:
            return
        text = "export const config = $config;" if name == _CONFIG else self._read(name)
        text = _IMPORT.sub(lambda found: self._import(found, (*importers, name)), text)
        text = _TEXT_IMPORT.sub(lambda found: self._import_text(found, name), text)
        exports = self._exports[name] = _EXPORT.findall(text)
        text = _EXPORT.sub("", text)
        if unsupported := _UNSUPPORTED.search(text):
            raise ImportError(f"{name} has a form that cannot be linked: {unsupported[0].strip()}")
        self.blocks.append(f"{{\n{text}\n;{_exports_of(name)} = {{ {', '.join(exports)} }};\n}}\n")

    def _import(self, found: re.Match[str], importers: tuple[str, ...]) -> str:
        name = _resolve(found["path"], importers[-1])
        self.add(name, importers)
        names = re.findall(r"\w+", found["names"] or "")
        if missing := [it for it in names if it not in self._exports[name]]:
            raise ImportError(f"{importers[-1]} imports {', '.join(missing)}, which {name} does not export.")
        return f"const {{ {', '.join(names)} }} = {_exports_of(name)};"

    def _import_text(self, found: re.Match[str], importer: str) -> str:
        return f"const {found['name']} = {json.dumps(self._read(_resolve(found['path'], importer)))};"

    def _read(self, name: str) -> str:
        return (self._folder / name).read_text(encoding="utf-8")


def _resolve(path: str, importer: str) -> str:
    if path == _CONFIG:
        return path
    if not path.startswith(("./", "../")):
        raise ImportError(f"{importer} imports {path}, which is not a relative path.")
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _exports_of(name: str) -> str:
    return f"$modules[{json.dumps(name)}]"
