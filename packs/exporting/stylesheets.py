"""A pack as a whole `globals.css`: the one that shadcn starts an app with, and then the block that a merge adds."""

import json
from collections.abc import Sequence

from packs.exporting import fonts, tailwind3
from packs.exporting.fonts import FontFile
from packs.exporting.merging import block_of
from packs.exporting.sheet import Rules, css_of, dashed, spelt, variables
from packs.exporting.target import Target, target_of
from packs.pack import Pack
from packs.tokens import COLOURS, MODES

_IMPORTS = ("tailwindcss", "tw-animate-css", "shadcn/tailwind.css")


def for_v4(pack: Pack, files: Sequence[FontFile]) -> str:
    rules: Rules = {f'@import "{name}"': {} for name in _IMPORTS} | fonts.imports(files)
    rules["@custom-variant dark (&:is(.dark *))"] = {}
    colours = [name for name in COLOURS if name in pack.base.light or name in pack.base.dark]
    if colours:
        rules["@theme inline"] = {f"--color-{name}": f"var(--{name})" for name in colours}
    rules |= _tokens(pack, Target(4, "whole"))
    if {"border", "ring"} <= {*colours}:
        rules["@layer base"] = {"*": {"@apply border-border outline-ring/50": {}}}
    return _whole(pack, files, css_of(rules))


def for_v3(pack: Pack, files: Sequence[FontFile]) -> str:
    target = Target(3, "hsl")
    rules: Rules = fonts.imports(files) | {f"@tailwind {layer}": {} for layer in ("base", "components", "utilities")}
    # Outside any layer, since the build drops a layered `.dark` unless a source file has that word.
    css = _whole(pack, files, css_of(rules | _tokens(pack, target)))
    config = json.dumps({"darkMode": "class", "theme": {"extend": tailwind3.extension_of(pack, target)}}, indent=2)
    return f"{css}\n/* Tailwind v3 reads its theme from tailwind.config.js. Merge this in:\n{config}\n*/\n"


def _tokens(pack: Pack, target: Target) -> Rules:
    light, dark = (
        {name: spelt(text, target.usual_form) for name, text in variables(pack, mode).items() if name in COLOURS}
        for mode in MODES
    )
    return {":root": dashed(light), ".dark": dashed(dark)}


def _whole(pack: Pack, files: Sequence[FontFile], start: str) -> str:
    advice = f"/* Its fonts: npm install {' '.join(names)} */\n" if (names := fonts.packages(files)) else ""
    return f"{advice}{start}\n{block_of(pack, target_of(start), fonts.inline_faces(files))}\n"
