"""Custom properties by mode, whatever file they came from, to a `Base`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import tinycss2

from core.errors import InputError
from packs.parsing.values import plain
from packs.tokens import COLOURS, MODES, SHADES, TOKENS, Base, Mode

MAX_VALUE = 4096  # Characters. Real values stay under 500; references that double at each step would not.

_OTHER_NAMES = frozendict(
    {
        "sidebar": ("sidebar-background",),
        "font-sans": ("font-body",),
        "font-heading": ("font-display",),
        "tracking-normal": ("letter-spacing",),
    }
)
_NAMES = frozendict(
    {
        token: (token, *_OTHER_NAMES.get(token, ()), *([f"color-{token}"] if token in COLOURS else []))
        for token in TOKENS
    }
)
_UNSET = ("", "initial", "inherit", "unset", "revert")
_RAMP_STEP = re.compile(r"ramp-([a-z0-9-]+)-([a-z0-9]+)")
# Tailwind's own variables, and those from which tweakcn works out the tokens that it also writes.
_DERIVED = re.compile(
    r"(tw|default|tracking|color-ramp|steps|(border|ring)-width|(text|background|border|ring|outline)-color|stroke)-.*"
    r"|shadow(-(x|y|offset-.|blur|spread|opacity|color))?|radius-.*"
)

TOKEN_NAMED: Mapping[str, str] = frozendict({name: token for token, names in _NAMES.items() for name in names})
MODE_NAMED: Mapping[str, Mode] = frozendict(
    {name: mode for mode in MODES for name in (mode, f"{mode}-mode", f"{mode}-theme", f"theme-{mode}")}
)

type Outside = Callable[[str], str | None]
"""The value of a variable that the file does not set."""


@dataclass(frozen=True)
class Reading:
    base: Base
    faults: tuple[str, ...] = ()
    """A clause for each token that is declared and cannot be used."""
    ramps: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()
    """Variables that are no token, and that no token uses."""


class _UndefinedError(InputError):
    """Its `field` is the variable."""


def variable_name(key: str) -> str:
    """`--card-foreground`, `cardForeground` and `Card Foreground` are one name."""
    return re.sub(r"[\s_/]+|(?<=[a-z])(?=[A-Z])|(?<=[Cc]hart)(?=\d)", "-", key.strip()).lower().removeprefix("--")


def reading_of(
    shared: Mapping[str, str], light: Mapping[str, str], dark: Mapping[str, str], outside: Outside = lambda _: None
) -> Reading:
    """Names are lower case, without dashes in front. `shared` holds in both modes, as `:root` does."""
    scopes = [_Scope({**shared, **light}, "light", outside)]
    in_light, in_dark = scopes[0].tokens(), {}
    if dark or light or any("light-dark(" in value.lower() for value in shared.values()):
        scopes.append(_Scope({**shared, **dark}, "dark", outside))
        in_dark = scopes[1].tokens()
    # Only a dark canvas makes a dark mode. On one, a colour that was not set again holds, as it does in a browser.
    whole = in_dark.get("background") not in (None, in_light.get("background"))
    in_dark = {
        token: value
        for token, value in in_dark.items()
        if value != in_light.get(token) or (token in COLOURS and (whole or token in dark))
    }
    ramps = scopes[0].ramps()
    faults = dict.fromkeys(fault for scope in scopes for fault in scope.faults)
    ignored = [
        name
        for name in {**shared, **light, **dark}
        if not (is_known(name) or any(scope.has_read(name) for scope in scopes))
    ]
    return Reading(Base(light=in_light, dark=in_dark), tuple(faults), ramps, tuple(ignored))


def is_known(name: str) -> bool:
    """Whether a variable is a token, or one that an export or Tailwind works out from them."""
    return name in TOKEN_NAMED or name.endswith(SHADES) or any(it.fullmatch(name) for it in (_DERIVED, _RAMP_STEP))


def declares_colours(variables: Mapping[str, object]) -> bool:
    return any(name in variables for token in COLOURS for name in _NAMES[token])


class _Scope:
    """One mode's variables, with `var()` as in https://www.w3.org/TR/css-variables-1/#substitute-a-var."""

    def __init__(self, variables: Mapping[str, str], mode: Mode, outside: Outside) -> None:
        self._variables, self._mode, self._outside = variables, mode, outside
        self._values: dict[str, str | InputError] = {}
        self.faults: list[str] = []

    def tokens(self) -> dict[str, str]:
        tokens = {}
        for token, names in _NAMES.items():
            name = next((name for name in names if self._variables.get(name, "").strip().lower() not in _UNSET), None)
            if name and (value := self._checked(token, name)):
                tokens[token] = value
        return tokens

    def ramps(self) -> dict[str, dict[str, str]]:
        ramps: dict[str, dict[str, str]] = {}
        # Tools that sort keys put 50 after 400.
        steps = filter(None, map(_RAMP_STEP.fullmatch, self._variables))
        for step in sorted(steps, key=lambda step: (step[1], step[2].zfill(9) if step[2].isdigit() else "")):
            if colour := self._checked("primary", step[0]):
                ramps.setdefault(step[1], {})[step[2]] = colour
        return ramps

    def has_read(self, name: str) -> bool:
        return name in self._values

    def _checked(self, token: str, name: str) -> str | None:
        written = self._variables[name].strip()
        try:
            return plain(token, self._value(name), self._mode)
        except _UndefinedError as error:
            # Tailwind's map of every role, `--color-ring: var(--ring)`, does not declare the roles that are unset.
            # Nor does `--font-heading: var(--font-sans)` name a family, or `calc(var(--radius) - 2px)` a size.
            if (token not in COLOURS and error.field in TOKEN_NAMED) or TOKEN_NAMED.get(error.field or "") == token:
                return None
            cause = str(error)
        except InputError as error:
            cause = str(error).rstrip(".")
        except RecursionError:
            cause = "it is nested too deeply"
        self.faults.append(f"--{name} is {written[:80]!r}, but {cause}")
        return None

    def _value(self, name: str) -> str:
        if name not in self._values:
            # In `--font-sans: var(--font-sans), serif`, the inner one is what next/font sets on the page.
            kind = _UndefinedError if name.startswith("font-") else InputError
            self._values[name] = kind(f"--{name} refers to itself", field=name)
            try:
                self._values[name] = self._resolve(name)
            except InputError as error:
                self._values[name] = error
        value = self._values[name]
        if isinstance(value, InputError):
            raise value.with_traceback(None)
        return value

    def _resolve(self, name: str) -> str:
        text = (self._variables.get(name) or self._outside(name) or "initial").strip()
        if text == "initial":
            raise _UndefinedError(f"the file does not set --{name}", field=name)
        if len(text) <= MAX_VALUE and ("var(" in text.lower() or "/*" in text):
            text = self._substitute(tinycss2.parse_component_value_list(text, skip_comments=True))
        if len(text) > MAX_VALUE:
            raise InputError(f"it is longer than {MAX_VALUE} characters")
        return text

    def _substitute(self, nodes: Sequence[Any]) -> str:
        text = ""
        for node in nodes:
            if len(text := text + self._text(node)) > MAX_VALUE:
                break
        return text

    def _text(self, node: Any) -> str:
        if node.type == "() block":
            return f"({self._substitute(node.content)})"
        if node.type != "function":
            return str(node.serialize())
        if node.lower_name != "var":
            return f"{node.name}({self._substitute(node.arguments)})"
        comma = next((index for index, argument in enumerate(node.arguments) if argument == ","), None)
        try:
            return self._value(tinycss2.serialize(node.arguments[:comma]).strip().lower().removeprefix("--"))
        except InputError:
            if comma is None:
                raise
            return self._substitute(node.arguments[comma + 1 :])
