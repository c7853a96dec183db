"""Fitting the population prior, and the pictures that an outside predictor scores for it."""

from collections.abc import Callable
from pathlib import Path

from core.errors import InputError
from learner.model.prior import default_prior
from learner.population.fitting import FEWEST_ANSWERS, fit, likelihoods
from learner.population.score_list import MAX_BYTES, file_of, read_scores, write_list
from learner.population.scoring import Stimulus, prior_from_scores, stimuli_to_score
from learner.population.stored import Fit, current_fit
from learner.storage.store import Store
from service.context import Context
from service.elicitations.starting import StartRequest, card_job, setup_for
from service.pool import finished
from worker.renders import Priority

LIST = "scores.csv"


def fit_population(store: Store, scores: Path | None = None) -> Fit:
    """Stored elicitations, shrunk towards these scores, or else towards whatever the latest fit started from."""
    before = current_fit(store)
    if scores:
        with scores.open("rb") as file:
            scored = read_scores(file.read(MAX_BYTES + 1))
        start, explained = prior_from_scores(scored)
        before = Fit(start=start, pictures=len(scored), explained=round(explained, 3))
    people = likelihoods(store.logs())
    if not (people or before.pictures):
        raise InputError(
            f"There is nothing to fit: no stored elicitation has {FEWEST_ANSWERS} answers. Run some, or give --scores."
        )
    prior = fit(people, before.start, "fitted" if people else before.start.name)
    return before.model_copy(update={"prior": prior, "people": len(people)})


async def write_stimuli(
    context: Context, request: StartRequest, count: int, folder: Path, progress: Callable[[int, int], None]
) -> Path:
    """The pictures, as an elicitation with this request would show them, and then their list."""
    listing = folder / LIST
    setup = await setup_for(context, request, default_prior())
    screens = [screen.id for screen in setup.screens if not screen.fragment]
    stimuli = sorted(stimuli_to_score(screens, count, setup.seed), key=lambda it: it.screen)
    text = write_list(stimuli).encode()
    if listing.exists() and listing.read_bytes() != text:
        raise InputError(f"{listing} is there already, and may hold scores: move it, or choose another folder.")

    async def draw(stimulus: Stimulus) -> None:
        picture = await context.renders.get(card_job(setup, stimulus.screen, stimulus.knobs), Priority.BATCH)
        (folder / file_of(stimulus)).write_bytes(picture)

    (folder / file_of(stimuli[0])).parent.mkdir(parents=True, exist_ok=True)
    done = 0
    async for _ in finished(stimuli, draw, context.renders.window):
        progress(done := done + 1, len(stimuli))
    listing.write_bytes(text)
    return listing
