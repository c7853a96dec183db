"""A step as users write it: a verb, a Playwright selector and, for some verbs, a value."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from core.errors import InputError

Verb = Literal["click", "fill", "press", "select", "hover", "scroll", "wait"]
VERBS: tuple[Verb, ...] = get_args(Verb)

MAX_STEPS = 100  # A long checkout takes about twenty.
MAX_LENGTH = 10_000
MAX_WAIT = 60_000  # Milliseconds.

_EXAMPLES = frozendict(
    click="click #more",
    fill='fill #name "Ada Lovelace"',
    press="press Escape",
    select="select #country France",
    hover="hover text=Pricing",
    scroll="scroll #faq",
    wait="wait .toast",
)
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
# Quotes and brackets hold their spaces, as in `role=textbox[name="First name"]`. An apostrophe in a word is no quote.
_WORD = re.compile(rf"""(?:(?<!\w)(?:{_QUOTED})|\[(?:{_QUOTED}|[^\[\]])*+\]|\((?:{_QUOTED}|[^()])*+\)|\S)++""")
_DURATION = re.compile(r"([0-9]*\.?[0-9]+) ?(ms|s)?", re.IGNORECASE)
_DISTANCE = re.compile(r"(-?[0-9]{1,7}) ?(?:px)?", re.IGNORECASE)
_JOINTS = (">>", ">", "+", "~")


@dataclass(frozen=True)
class Step:
    verb: Verb
    selector: str = ""
    """Empty where the step is about the whole page: a key, a time or a distance."""
    value: str = ""
    """The text to fill in, the option, the key, the milliseconds to wait or the pixels to scroll."""

    def __str__(self) -> str:
        """Without what is filled in, which may be a password."""
        return " ".join(filter(None, (self.verb, self.selector, "" if self.verb == "fill" else self.value)))


def read_steps(texts: Iterable[str]) -> tuple[Step, ...]:
    given = [text.strip() for text in texts if text.strip()]
    if len(given) > MAX_STEPS:
        raise InputError(f"There are {len(given):,} steps, and the limit is {MAX_STEPS}.", field="steps")
    return tuple(map(_read_step, given))


def _read_step(text: str) -> Step:
    if len(text) > MAX_LENGTH:
        raise InputError(f"The step {text[:40]!r}... has over {MAX_LENGTH:,} characters.", field="steps")
    first, rest = (*text.split(None, 1), "")[:2]
    verb = next((known for known in VERBS if known == first.lower()), None)
    if verb is None:
        raise InputError(
            f"The step {text[:200]!r} does not start with a verb: they are {', '.join(VERBS)}, as in 'click #more'.",
            field="steps",
            allowed=VERBS,
        )
    step = _completed(verb, rest) if rest else None
    if step is None:
        raise InputError(f"The step {text[:200]!r} is not complete: write it like {_EXAMPLES[verb]!r}.", field="steps")
    return step


def _completed(verb: Verb, rest: str) -> Step | None:
    if verb in ("fill", "select"):
        return _with_value(verb, rest)
    if verb == "press":
        *selector, key = rest.rsplit(None, 1)
        return Step(verb, "".join(selector), _unquoted(key))
    if verb == "wait" and (time := _DURATION.fullmatch(rest)):
        milliseconds = float(time[1]) * (1000 if (time[2] or "").lower() == "s" else 1)
        if milliseconds > MAX_WAIT:
            raise InputError(f"The step 'wait {rest[:40]}' is over the limit of {MAX_WAIT // 1000} s.", field="steps")
        return Step(verb, value=str(round(milliseconds)))
    if verb == "scroll" and (distance := _DISTANCE.fullmatch(rest)):
        return Step(verb, value=distance[1])
    return Step(verb, rest)


def _with_value(verb: Verb, rest: str) -> Step | None:
    """A value in quotes is the last word. Any other is all that follows the selector's first word, or its chain."""
    words = list(_WORD.finditer(rest))
    if len(words) > 1 and re.fullmatch(_QUOTED, words[-1][0]):
        return Step(verb, rest[: words[-2].end()], _unquoted(words[-1][0]))
    length = 1
    while length < len(words) and words[length][0] in _JOINTS:
        length += 2
    return Step(verb, rest[: words[length - 1].end()], rest[words[length].start() :]) if length < len(words) else None


def _unquoted(word: str) -> str:
    return re.sub(r"""\\(["'\\])""", r"\1", word[1:-1]) if re.fullmatch(_QUOTED, word) else word
