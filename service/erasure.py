"""Erasing a bundle, a respondent or a study."""

import asyncio
from collections.abc import Collection, Sequence

from pydantic import BaseModel, Field

from core.errors import ConflictError, NotFoundError
from learner.history import History
from learner.log import Log
from learner.storage.store import Store
from learner.studies.enrolment import respondent_of
from service.batches.store import BatchStore
from service.context import Context
from service.studies.running import stored_studies, study_lock, study_named


class Erased(BaseModel):
    elicitations: int = Field(description="How many were deleted, each with its answers and the packs made for it.")


async def remove_bundles(context: Context, ids: Sequence[str], *, force: bool = False) -> None:
    """Raises `ConflictError`, and removes none, if unfinished work uses one of them and `force` is not set."""
    digests = await asyncio.to_thread(context.corpus.content_of, ids)
    if not force and (uses := await asyncio.to_thread(_uses, context, ids, digests)):
        raise ConflictError(
            f"Unfinished work uses {', '.join(ids[:5])}: {' and '.join(uses)}. Removing it erases the pictures that "
            "they need. To remove it all the same, give --force, or ?force=true over HTTP."
        )
    await asyncio.to_thread(context.corpus.remove, *ids)
    await context.renders.erase(digests)


def logs_of(context: Context, respondent: str, study: str | None = None) -> list[Log]:
    """Their elicitations, and the sittings that they took under that name in any study, or else in one study."""
    store = _store(context)
    return list(store.read(_theirs(store, respondent, study)))


def erase_respondent(context: Context, respondent: str, study: str | None = None) -> Erased:
    store = _store(context)
    return Erased(elicitations=store.delete_all(_theirs(store, respondent, study)))


def erase_study(context: Context, id: str) -> Erased:
    store = _store(context)
    study = study_named(store, id)
    with store.transaction(study_lock(study.id)):  # Nobody joins meanwhile.
        stored_studies(store).delete(study.id)
        store.database.unmark(study_lock(study.id))
        return Erased(elicitations=store.delete_all(store.ids(study=study.id)))


def _theirs(store: Store, respondent: str, study: str | None) -> list[str]:
    name = respondent.strip()
    studies = stored_studies(store).all() if study is None else [study_named(store, study)]
    names = [*([name] if study is None else []), *(respondent_of(it, name.casefold()) for it in studies)]
    if not (ids := [id for name in names if name.isprintable() for id in store.ids(name)]):
        raise NotFoundError("Nothing is stored for this respondent.", field="respondent")
    return ids


def _uses(context: Context, ids: Collection[str], digests: Collection[str]) -> list[str]:
    store = _store(context)
    studies = [it for it in stored_studies(store).all() if any(screen.digest in digests for screen in it.setup.screens)]
    counts = {
        "running batch(es)": BatchStore(context.settings).using(ids),
        "open elicitation(s)": sum(not History.of(log).stop for log in store.read(store.mentioning(digests))),
        "study link(s)": len(studies),
    }
    return [f"{count:,} {what}" for what, count in counts.items() if count]


def _store(context: Context) -> Store:
    return Store(context.settings.home, context.settings.database_url)
