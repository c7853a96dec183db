"""What the gates find."""

import math
from collections.abc import Iterable, Mapping
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, computed_field

from packs.tokens import Mode

GATES: Mapping[str, str] = frozendict(
    A="Valid DTCG",
    B="Complete",
    C="WCAG 2.2",
    D="APCA",
    E="Ramps",
    F="Dark pairing",
    G="Typography",
    H="Geometry",
    I="Colour vision",
    J="Literals",
)


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Failure(_Value):
    gate: str
    token: str
    mode: Mode | None = None
    """Unset where the fault is the same in both modes."""
    measured: float | str
    threshold: float | str
    message: str

    def __str__(self) -> str:
        return f"{self.gate} {self.token}{f' ({self.mode})' if self.mode else ''}: {self.message}"


class Gate(_Value):
    id: str
    name: str
    status: Literal["passed", "failed", "not run"]
    failures: tuple[Failure, ...]


class Report(_Value):
    id: str
    """The pack's."""
    gates: tuple[Gate, ...]
    notes: tuple[str, ...] = ()
    """What is new since the pack was stored."""

    @classmethod
    def of(cls, pack: str, failures: Iterable[Failure], run: Iterable[str], notes: Iterable[str] = ()) -> Self:
        found, finished = tuple(failures), set(run)
        gates = []
        for gate, name in GATES.items():
            own = tuple(failure for failure in found if failure.gate == gate)
            status = "failed" if own else "passed" if gate in finished else "not run"
            gates.append(Gate.model_validate({"id": gate, "name": name, "status": status, "failures": own}))
        return cls(id=pack, gates=tuple(gates), notes=tuple(notes))

    @property
    def failures(self) -> tuple[Failure, ...]:
        return tuple(failure for gate in self.gates for failure in gate.failures)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        """No gate that was run failed."""
        return not self.failures

    @computed_field  # type: ignore[prop-decorator]
    @property
    def complete(self) -> bool:
        """All ten gates have a result."""
        return all(gate.status != "not run" for gate in self.gates)


def floored(value: float, decimals: int) -> float:
    """For showing a measure that fell short: 4.499 must not read as 4.5."""
    scale: int = 10**decimals
    return math.floor(value * scale) / scale
