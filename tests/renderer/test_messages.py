"""mypy checks Python against renderer/messages.py, and tsc the script against page/messages.js. This joins the two."""

import json
import re
from collections.abc import Mapping, Sequence
from types import NoneType
from typing import Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

from renderer import messages
from renderer.runtime import source

PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", None: "null", NoneType: "null"}


def spelt(hint):
    """A Python type as TypeScript spells it."""
    if hint in PLAIN:
        return PLAIN[hint]
    if is_typeddict(hint):
        return hint.__name__
    if hint in (messages.Place, messages.Part):
        return "Place" if hint == messages.Place else "Part"
    if get_origin(hint) is Literal:
        return choices(hint)
    parts = [spelt(it) for it in get_args(hint)]
    forms = {Sequence: "Array<{}>", Mapping: "Record<{}>", tuple: "[{}]", messages.Command: "Command<{}>"}
    return " | ".join(parts) if get_origin(hint) is Union else forms[get_origin(hint)].format(", ".join(parts))


def choices(literal):
    return " | ".join(map(json.dumps, get_args(literal)))


def properties(message):
    hints = get_type_hints(message, include_extras=True)
    optional = {name for name, hint in hints.items() if get_origin(hint) is NotRequired}
    return {f"[{name}]" if name in optional else name: spelt(hint) for name, hint in get_type_hints(message).items()}


def in_python():
    values = vars(messages).values()
    commands = {it.name: spelt(it.__orig_class__) for it in values if isinstance(it, messages.Command)}
    named = {"Place": choices(messages.Place), "Part": choices(messages.Part), "Commands": commands}
    return named | {it.__name__: properties(it) for it in values if is_typeddict(it)}


def in_script():
    types = {}
    for typedef in source("messages.js").split("@typedef")[1:]:
        (kind, name), *fields = re.findall(r"^(?: \* @property)? \{(.+)\} (\S+)", typedef, re.MULTILINE)
        types[name] = {field: hint for hint, field in fields} if kind == "object" else kind
    del types["Command"]
    return types


def test_python_and_the_page_script_state_the_same_messages():
    assert in_script() == in_python()
