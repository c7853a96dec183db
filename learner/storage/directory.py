"""Finds elicitations by their words, newest first. A study's sittings are anonymous, and are not in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sql

from core.database.schema import directory
from learner.log import Setup

MAX_WORDS = 16  # Each costs a comparison on every row.


@dataclass(frozen=True)
class Found:
    ids: Sequence[str]
    total: int


def enter(connection: sql.Connection, id: str, setup: Setup, started: datetime) -> None:
    if not setup.study:
        parts = (setup.label or setup.respondent, setup.context, setup.industry, setup.brand)
        words = " ".join(filter(None, parts)).casefold()
        connection.execute(directory.insert(), {"elicitation": id, "started": started, "words": words})


def find(connection: sql.Connection, words: str, limit: int, offset: int) -> Found:
    terms = words.casefold().split()[:MAX_WORDS]
    tests = [directory.c.words.contains(term, autoescape=True) if term.isprintable() else sql.false() for term in terms]
    total = connection.scalar(sql.select(sql.func.count()).select_from(directory).where(*tests)) or 0
    newest_first = directory.c.started.desc(), directory.c.elicitation.desc()
    page = sql.select(directory.c.elicitation).where(*tests).order_by(*newest_first).limit(limit).offset(offset)
    return Found(connection.scalars(page).all() if offset < total else (), total)
