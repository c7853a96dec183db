"""What is stored of an elicitation: its setup, and the events that are appended to it. All else is derived."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from learner.model.prior import Prior, default_prior
from packs.held import Held
from packs.knobs import KNOBS, Vector
from packs.limits import Limits
from packs.tokens import Mode

VERSION = 1
"""Of the stored setup and events."""

Format = Literal["pick", "best_worst", "rating"]
Audience = Literal["operator", "end_user"]
Verdict = Literal["none", "done", "like", "dislike"]
Reason = Literal["resolved", "stalled", "ceiling", "done", "exhausted", "topped_up"]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Screen(Value):
    """A bundle that rounds may be shown on."""

    id: str
    digest: str = ""
    """Pins the content, so that importing the bundle again changes no card."""
    knobs: tuple[str, ...] = tuple(KNOBS)
    """Those that are visible on it."""
    fragment: bool = False


class Enrolment(Value):
    """A person's place in a study."""

    study: str
    kind: str
    person: str = ""
    arm: str = ""
    default: Vector | None = None
    """The position of the pack that a holdout's control arm is shown."""
    retest_days: float | None = None
    """The wait before a second sitting, where one is to follow."""


class Setup(Value):
    """What is fixed at the start."""

    format: Format = "pick"
    seed: int = 0
    adaptive: bool = True
    prefetch: bool = True
    mint: bool | None = None
    """False offers the catalogue's packs alone. Setups of the first release do not have the field."""
    label: str | None = None
    """The person's name. It links nothing."""
    respondent: str | None = None
    audience: Audience = "operator"
    context: str | None = None
    industry: str | None = None
    limits: Limits = Limits()
    brand: str | None = None
    exact_brand: bool = False
    """False holds only the brand's hue. It is the default since setups of the first release do not have the field."""
    font: str | None = None
    font_files: tuple[str, ...] = ()
    """Pins an added font's files by digest, so that adding it again changes no card."""
    mode: Mode = "light"
    viewport: tuple[int, int] = (1440, 900)
    screens: tuple[Screen, ...]
    prior: Prior = Field(default_factory=default_prior)
    study: Enrolment | None = None

    @property
    def held(self) -> Held:
        return Held(self.brand, self.font, self.exact_brand)


class Round(Value):
    number: int
    screen: str
    vary: tuple[str, ...]
    cards: tuple[Vector, ...]
    """In the order shown."""
    restart: bool = False
    """It opens in a distant region, after a run of "none"."""


class Answer(Value):
    pick: int | Verdict
    worst: int | None = None


class Exhibit(Value):
    """A card of a question."""

    screen: str
    knobs: Vector
    role: str
    """What it stands for in the analysis. The person is not told."""


class Question(Value):
    """What a study asks after the last round."""

    topic: str
    knob: str | None = None
    prompt: str
    cards: tuple[Exhibit, ...]
    options: dict[str, str] = Field(default_factory=dict)
    """Labels by value. Without any, the reply is a card's position."""


class _Event(Value):
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))


class Shown(_Event):
    """A round is put to the person, in place of any that is open."""

    kind: Literal["shown"] = "shown"
    round: Round


class Answered(_Event):
    kind: Literal["answered"] = "answered"
    number: int
    answer: Answer


class Undone(_Event):
    """The latest standing answer is withdrawn."""

    kind: Literal["undone"] = "undone"
    number: int


class Limited(_Event):
    """These are all the limits from now on."""

    kind: Literal["limited"] = "limited"
    limits: Limits


class Reopened(_Event):
    """A finished elicitation is taken up again, for this many rounds."""

    kind: Literal["reopened"] = "reopened"
    rounds: int


class Judged(_Event):
    """Delivered work at these knobs was approved or rejected. It replaces an earlier verdict on the same knobs."""

    kind: Literal["judged"] = "judged"
    knobs: Vector
    approved: bool


class Asked(_Event):
    """A study's questions on the result, in place of any earlier ones."""

    kind: Literal["asked"] = "asked"
    questions: tuple[Question, ...]


class Replied(_Event):
    """To the first question without a reply."""

    kind: Literal["replied"] = "replied"
    value: str


class Finished(_Event):
    kind: Literal["finished"] = "finished"
    reason: Reason


Event = Annotated[
    Shown | Answered | Undone | Limited | Reopened | Judged | Asked | Replied | Finished, Field(discriminator="kind")
]


class Log(Value):
    """One elicitation as it is stored and exported."""

    version: int = VERSION
    id: str
    setup: Setup
    events: tuple[Event, ...]
