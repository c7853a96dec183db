"""A pack as a shadcn registry item: https://ui.shadcn.com/docs/registry/registry-item-json."""

import json
from collections.abc import Sequence

from packs.exporting import fonts, tailwind4
from packs.exporting.fonts import FontFile
from packs.exporting.sheet import is_colour, label_of, variables
from packs.exporting.target import Target
from packs.label import KEY
from packs.pack import Pack

_SCHEMA = "https://ui.shadcn.com/schema/registry-item.json"
_TARGET = Target(4, "whole")


def registry_item(pack: Pack, files: Sequence[FontFile]) -> str:
    light = variables(pack, "light")
    # The command deletes nothing, so the dark mode restates what an earlier pack may have set there.
    dark = {name: value for name, value in light.items() if not is_colour(name)} | variables(pack, "dark")
    item = {
        "$schema": _SCHEMA,
        "name": pack.id,
        "type": "registry:theme",
        "title": pack.name,
        "description": pack.description,
        "dependencies": fonts.packages(files),
        "cssVars": {"theme": tailwind4.theme_of(pack, _TARGET), "light": light, "dark": dark},
        "css": fonts.imports(files) | fonts.inline_faces(files) | tailwind4.rules_of(pack, _TARGET),
        "meta": {KEY: label_of(pack)},
    }
    return json.dumps({key: value for key, value in item.items() if value}, indent=2, ensure_ascii=False) + "\n"
