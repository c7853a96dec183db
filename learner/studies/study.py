"""A study as it is stored."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from learner.log import Setup, Value
from packs.knobs import Vector

Kind = Literal["tolerance", "stability", "correlation", "size", "format", "neighbours", "holdout", "fragments"]

RETEST_DAYS = 14.0
MAX_PEOPLE = 500


class Study(Value):
    id: str
    """Whoever has it can join."""
    kind: Kind
    name: str
    setup: Setup
    """What every participant starts from, so that a later fit or import changes nothing midway."""
    max_people: int = MAX_PEOPLE
    retest_days: float = RETEST_DAYS
    default: Vector | None = None
    """For a holdout, the position of the fixed default pack."""
    simulated: bool = False
    made: datetime = Field(default_factory=lambda: datetime.now(UTC))
