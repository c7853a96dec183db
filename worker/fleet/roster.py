"""Which workers are alive, and which of them a job goes to."""

import hashlib
import math
import time
from collections import Counter
from collections.abc import Mapping, Sequence

from pydantic import BaseModel, ConfigDict
from redis import RedisError

from renderer.environment import Environment
from renderer.job import Job
from renderer.limits import Limits
from worker.fleet.connection import ENVIRONMENT, QUEUE, ROSTER, TRANSIT, Store

# A worker that is killed loses its subscription, and leaves the roster at once. The lapse is for one that freezes or is
# cut off, and is long enough for a swamped host to keep its place.
LAPSE = 15
RECOVERY = 60  # Seconds for which missing workers are expected back: a restart of Redis or a redeployment.
SET_SIZE = 4  # The cards of one set stay together: a second worker would take longer to load the page.
SLACK = 1.25  # How far past its fair share a worker goes before work spills to one where the page is cold.

NO_WORKERS = "No worker is running. Start one with `fourup worker`, with the same FOURUP_REDIS_URL."


class Member(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    host: str
    environment: Environment
    limits: Limits | None = None
    """Unset only in a worker of 0.1.0, which stays in the roster while workers are replaced one at a time."""
    window: int
    started: float
    leaving: bool = False
    """It finishes what it has, and wants no more."""

    @property
    def kind(self) -> tuple[Environment, Limits | None]:
        """Workers of one kind give a job the same picture, or the same refusal."""
        return self.environment, self.limits

    def difference(self, other: Member) -> str:
        if self.environment != other.environment or not (self.limits and other.limits):
            return "it has another browser, other fonts or another version of fourup"
        return ", ".join(
            f"FOURUP_{name.upper()} is {ours} here and {theirs} there"
            for name, ours in vars(self.limits).items()
            if ours != (theirs := getattr(other.limits, name))
        )


async def announce(store: Store, member: Member) -> None:
    await store.run(
        "announce", [ROSTER, ENVIRONMENT], member.id, member.model_dump_json(), member.environment.model_dump_json()
    )


def choose(job: Job, members: Sequence[Member], loads: Mapping[str, int]) -> Member:
    """The first worker with room, in an order that is the same for every job that one warm page can serve.

    This is rendezvous hashing with bounded loads, so a worker that comes or goes moves only its own pages.
    """
    frame = job.frame
    page = f"{job.bundle} {job.look.mode} {frame.width} {frame.height} {frame.scale} {frame.full_page}"
    ranked = sorted(members, key=lambda member: hashlib.sha256(f"{member.id} {page}".encode()).digest())
    share = (sum(loads.get(member.id, 0) for member in members) + 1) / sum(member.window for member in members)
    return next(m for m in ranked if loads.get(m.id, 0) < max(SET_SIZE, math.ceil(SLACK * share * m.window)))


class Roster:
    """One node's view of the workers."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._last_up = -math.inf
        self.members: dict[str, Member] = {}
        self.serving: list[Member] = []
        """The members that take new work: those of the kind that most of the fleet is."""
        self.environment: Environment | None = None
        """It outlives the workers, so that cached pictures are served while none runs."""
        self.problem = NO_WORKERS
        """Why none is serving, when none is."""

    @property
    def recovering(self) -> bool:
        return time.monotonic() - self._last_up < RECOVERY

    async def refresh(self) -> None:
        try:
            last, *entries = await self._store.run("roster", [ROSTER, ENVIRONMENT], QUEUE, LAPSE, TRANSIT)
            self.problem = NO_WORKERS
        except RedisError as error:
            last, entries = b"", []
            self.problem = str(self._store.unavailable(error))
        members = sorted(map(Member.model_validate_json, entries), key=lambda member: -member.started)
        self.members = {member.id: member for member in members}
        willing = [member for member in members if not member.leaving]
        kind = None
        if willing:
            # A tie goes to the first counted, the newest, so that an upgrade of one worker in two takes effect.
            kind = Counter(member.kind for member in willing).most_common(1)[0][0]
            self.environment = kind[0]
            self._last_up = time.monotonic()
        elif last and self.environment is None:
            self.environment = Environment.model_validate_json(last)
        self.serving = [member for member in willing if member.kind == kind]
