"""The steps that a frontend takes. Each is stored for good before it is acknowledged."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidatorFunctionWrapHandler, field_validator

from core.errors import ConflictError, FourupError, InputError, NotFoundError
from learner import session
from learner.history import History
from learner.log import Answer, Log, Setup, Verdict
from learner.population.stored import current_fit
from learner.storage.store import Step, Store
from learner.studies.enrolment import debriefed
from packs.limits import Limits
from packs.pack import Pack
from service.context import Context
from service.elicitations import disclosure
from service.elicitations.notices import Notices
from service.elicitations.offers import Offers, every, recommended
from service.elicitations.prefetch import Prefetch
from service.elicitations.results import Offer, Result, basis_of
from service.elicitations.starting import AnyCase, StartRequest, setup_for
from service.elicitations.views import ElicitationView, view_of

GATE_PATIENCE = 30  # Seconds that fetching a finished elicitation waits for its packs' gates.

type Wait = bool | Literal["recommended"]
"""Whether to run the packs' gates and wait for them: for all, for none, or for the first pack's."""


class AnswerRequest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", json_schema_extra={"examples": [{"round": 1, "pick": 2}]})

    round: StrictInt = Field(ge=1, description="The number of the round that is answered.")
    pick: Annotated[StrictInt | Verdict, AnyCase] = Field(description="A card's position, from 0, or a word.")
    worst: StrictInt | None = Field(None, description="The worst of the other cards, in the best_worst format.")
    round_id: StrictInt | None = Field(None, description="The round's `id`: refuses the answer if it was replaced.")

    @field_validator("pick", mode="wrap")
    @classmethod
    def _one_message(cls, given: object, read: ValidatorFunctionWrapHandler) -> object:
        """Pydantic would report each side of the union by itself. A form sends a position as text."""
        positions = ("0", "1", "2", "3")
        try:
            return read(int(given) if isinstance(given, str) and given.strip() in positions else given)
        except ValueError:
            allowed = (*positions, *get_args(Verdict))
            message = f"{given!r:.40} is no answer: give one of {', '.join(allowed)}."
            raise InputError(message, field="pick", allowed=allowed) from None


class Elicitations:
    """Holds no state that another process would need: prefetch and gating only warm caches."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.store = Store(context.settings.home, context.settings.database_url)
        self.prefetch = Prefetch(context.renders)
        self.offers = Offers(context)
        self.notices = Notices(self.store.database)

    async def start(self, request: StartRequest) -> ElicitationView:
        return await self.begin(await self.setup_for(request))

    async def setup_for(self, request: StartRequest) -> Setup:
        return await setup_for(self.context, request, (await asyncio.to_thread(current_fit, self.store)).prior)

    async def begin(self, setup: Setup) -> ElicitationView:
        await self.context.renders.environment()  # A card's URL needs it, so fail before anything is stored.
        return await self.view(await asyncio.to_thread(self.store.start, setup, session.advance))

    async def get(self, id: str, *, wait: Wait | None = None) -> ElicitationView:
        """Unset, `wait` follows the elicitation's `prefetch`."""
        history = await self.history(id)
        return await self.view(history, wait=history.setup.prefetch if wait is None else wait)

    async def answer(self, id: str, request: AnswerRequest) -> ElicitationView:
        def step(history: History) -> History:
            open_now = history.round and history.round.number == request.round
            if open_now and request.round_id not in (None, history.shown) and request.pick != "done":
                raise ConflictError(f"Round {request.round} has been replaced: fetch the elicitation for its cards.")
            return session.answer(history, request.round, Answer(pick=request.pick, worst=request.worst))

        return await self.take(id, step)

    async def undo(self, id: str, number: int | None = None, answer_id: int | None = None) -> ElicitationView:
        """One that names no answer is the only step that would count twice, so once begun it invites no retry."""
        begun = False

        def step(history: History) -> History:
            nonlocal begun
            begun = True
            return session.undo(history, number, answer_id)

        await self.context.renders.environment()  # A card's URL needs it, so fail before anything is stored.
        try:
            return await self.take(id, step)
        except FourupError as error:
            if error.retryable and begun and number is None and answer_id is None:
                raise ConflictError(f"The answer may have been withdrawn: fetch the elicitation. {error}") from error
            raise

    async def limit(self, id: str, limits: Limits, *, replace: bool = False) -> ElicitationView:
        def step(history: History) -> History:
            return session.limit(history, limits if replace else session.tightened(history.limits, limits))

        return await self.take(id, step)

    async def pack(self, id: str, name: str) -> Pack:
        """A pack on offer, once it has passed its gates. By its own id it stays, whatever is answered later."""

        def named(offers: Sequence[Offer]) -> list[Offer]:
            return [offer for offer in offers if name in (offer.name, offer.pack.id)][:1]

        history = await self.disclosed(id)
        result = await self.result(history)
        if result and named(result.offers):
            result = await self.offers.gated(history, result, named, None)
        if result and (found := named(result.offers)) and found[0].gates == "passed":
            return found[0].pack
        if earlier := await asyncio.to_thread(self.offers.store.passed, id, name):
            return earlier
        if not result:
            raise ConflictError('Packs are offered when the elicitation is finished: answer on, or answer "done".')
        raise NotFoundError(
            f"{name[:80]!r} is not on offer to this person, or failed a gate in their brand colour.",
            field="pack",
            allowed=[offer.pack.id for offer in result.offers],
        )

    async def result(self, history: History) -> Result | None:
        """None until it is finished. It renders nothing."""
        return await asyncio.to_thread(self.offers.result, history) if history.stop else None

    async def export(self, id: str) -> Log:
        return (await self.disclosed(id)).log

    async def delete(self, id: str) -> None:
        await asyncio.to_thread(self.store.delete, id)
        self.prefetch.drop(id)
        self.offers.drop(id)

    async def history(self, id: str) -> History:
        return await asyncio.to_thread(self.store.get, id)

    async def disclosed(self, id: str) -> History:
        """As `history`, for an answer that a study's participant must not have while they are blind."""
        return await asyncio.to_thread(disclosure.disclosed, self.store, id)

    async def take(self, id: str, step: Step) -> ElicitationView:
        def with_questions(history: History) -> History:
            if history.stop:  # One of format 1 has yet to be stored, as it is before this step.
                self.offers.result(history)
            after = step(history)
            disclosure.check_step(self.store, history, after)
            return debriefed(after, self.context.catalogue.packs()) if after.setup.study and after.stop else after

        history = await asyncio.to_thread(self.store.change, id, with_questions, self._owe_notice)
        if history.stop:
            await asyncio.to_thread(self.offers.result, history, changed=True)
        return await self.view(history)

    async def view(self, history: History, *, wait: Wait = False) -> ElicitationView:
        self.prefetch.follow(history)
        self.offers.follow(history)
        standing = await asyncio.to_thread(disclosure.standing_of, self.store, history)
        result = await self.result(history)
        if not result or standing.blind:
            profile = await asyncio.to_thread(self.offers.profile, history)
            return await view_of(self.context, history, standing, profile, ())
        if wait:
            result = await self.offers.gated(history, result, every if wait is True else recommended, GATE_PATIENCE)
        elif history.setup.prefetch:
            self.offers.start(history, result, recommended)
        return await view_of(self.context, history, standing, result.profile, result.offers)

    def _owe_notice(self, history: History) -> None:
        if self.context.settings.webhook_url and history.stop and not history.setup.study:
            self.notices.owe(history.id, basis_of(history))


@asynccontextmanager
async def open_elicitations(context: Context) -> AsyncIterator[Elicitations]:
    elicitations = Elicitations(context)
    async with AsyncExitStack() as stack:
        stack.callback(elicitations.store.close)
        stack.push_async_callback(elicitations.offers.close)
        stack.push_async_callback(elicitations.prefetch.close)
        yield elicitations
