"""Custom properties by mode, whatever file they came from, to a `Base`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import tinycss2

from packs.errors import InputError
from packs.importing.values import plain
from packs.tokens import COLOURS, TOKENS, Base, Mode

MAX_VALUE = 4096  # Characters. Real values stay under 500; references that double at each step would not.

_OTHER_NAMES = {
    "sidebar": ("sidebar-background",),
    "font-sans": ("font-body",),
    "font-heading": ("font-display",),
    "tracking-normal": ("letter-spacing",),
}
_NAMES = {
    token: (token, *([f"color-{token}"] if token in COLOURS else []), *_OTHER_NAMES.get(token, ())) for token in TOKENS
}
_UNSET = ("", "initial", "inherit", "unset", "revert")


@dataclass(frozen=True)
class Fault:
    """A token that is declared and cannot be used."""

    token: str
    mode: Mode
    reason: str
    undefined: bool = False
    """It refers to a variable that is set somewhere else."""


@dataclass(frozen=True)
class Reading:
    base: Base
    faults: tuple[Fault, ...] = ()


class _UndefinedError(InputError):
    pass


def reading_of(shared: Mapping[str, str], light: Mapping[str, str], dark: Mapping[str, str]) -> Reading:
    """Names are lower case, without dashes in front. `shared` holds in both modes, as `:root` does."""
    in_light, faults = _tokens({**shared, **light}, "light")
    if not (dark or light or any("light-dark(" in value.lower() for value in shared.values())):
        return Reading(Base(light=in_light), faults)
    in_dark, dark_faults = _tokens({**shared, **dark}, "dark")
    # Only a dark canvas makes a dark mode. On one, a colour that was not set again holds, as it does in a browser.
    whole = in_dark.get("background") not in (None, in_light.get("background"))
    in_dark = {
        token: value
        for token, value in in_dark.items()
        if value != in_light.get(token) or (token in COLOURS and (whole or token in dark))
    }
    reported = {fault.token for fault in faults}
    return Reading(Base(light=in_light, dark=in_dark), (*faults, *(f for f in dark_faults if f.token not in reported)))


def declares_colours(variables: Mapping[str, object]) -> bool:
    return any(name in variables for token in COLOURS for name in _NAMES[token])


def _tokens(variables: Mapping[str, str], mode: Mode) -> tuple[dict[str, str], tuple[Fault, ...]]:
    scope = _Scope(variables)
    tokens, faults = {}, []
    for token, names in _NAMES.items():
        name = next((name for name in names if variables.get(name, "").strip().lower() not in _UNSET), None)
        if name is None:
            continue
        try:
            tokens[token] = plain(token, scope.value(name), mode)
        except (InputError, RecursionError) as error:
            # Tailwind's map of every role, `--color-ring: var(--ring)`, does not declare the roles that are unset.
            if not (isinstance(error, _UndefinedError) and name != token and f"--{token}" in variables[name]):
                cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error).rstrip(".")
                reason = f"--{name} is {variables[name].strip()[:80]!r}, but {cause}"
                faults.append(Fault(token, mode, reason, isinstance(error, _UndefinedError)))
    return tokens, tuple(faults)


class _Scope:
    """Substitutes `var()`, as https://www.w3.org/TR/css-variables-1/#substitute-a-var lays down."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self._variables = variables
        self._values: dict[str, str | InputError] = {}

    def value(self, name: str) -> str:
        if name not in self._values:
            self._values[name] = InputError(f"--{name} refers to itself")
            try:
                self._values[name] = self._resolve(name)
            except InputError as error:
                self._values[name] = error
        value = self._values[name]
        if isinstance(value, InputError):
            raise value.with_traceback(None)
        return value

    def _resolve(self, name: str) -> str:
        text = self._variables.get(name, "initial").strip()
        if text == "initial":
            raise _UndefinedError(f"the file does not set --{name}")
        if len(text) <= MAX_VALUE and ("var(" in text.lower() or "/*" in text):
            text = self._substitute(tinycss2.parse_component_value_list(text, skip_comments=True))
        if len(text) > MAX_VALUE:
            raise InputError(f"it is longer than {MAX_VALUE} characters")
        return text

    def _substitute(self, nodes: Sequence[Any]) -> str:
        return "".join(map(self._text, nodes))

    def _text(self, node: Any) -> str:
        if node.type == "() block":
            return f"({self._substitute(node.content)})"
        if node.type != "function":
            return str(node.serialize())
        if node.lower_name != "var":
            return f"{node.name}({self._substitute(node.arguments)})"
        comma = next((index for index, argument in enumerate(node.arguments) if argument == ","), None)
        try:
            return self.value(tinycss2.serialize(node.arguments[:comma]).strip().lower().removeprefix("--"))
        except InputError:
            if comma is None:
                raise
            return self._substitute(node.arguments[comma + 1 :])
