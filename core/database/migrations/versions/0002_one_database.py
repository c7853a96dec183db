"""The corpus, fonts, batches, packs on offer and files join the elicitations."""

import sqlalchemy as sql
from alembic import op

revision = "0002"
down_revision = "0001"

_Name = sql.Text().with_variant(sql.Text(collation="C"), "postgresql")
_Digest = sql.String(64)


def upgrade() -> None:
    _offers()
    _clients()
    _corpus()
    _batches()
    _files()


def _owner(name: str, table: str) -> sql.Column[str]:
    return sql.Column(name, sql.String(64), sql.ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True)


def _offers() -> None:
    op.create_table(
        "elicitation_results",
        _owner("elicitation", "elicitations"),
        sql.Column("basis", sql.Integer, nullable=False),
        sql.Column("profile", sql.JSON, nullable=False),
    )
    op.create_table(
        "elicitation_offers",
        _owner("elicitation", "elicitations"),
        sql.Column("basis", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("rank", sql.Integer, primary_key=True, autoincrement=False),
        *(sql.Column(name, sql.Text, nullable=False) for name in ("name", "source", "gates", "pack_id")),
        sql.Column("comparison", sql.JSON, nullable=False),
        sql.Column("pack", sql.LargeBinary, nullable=False),
    )
    op.create_table(
        "offered_packs",
        _owner("elicitation", "elicitations"),
        sql.Column("pack", sql.Text, primary_key=True, index=True),
    )


def _clients() -> None:
    op.create_table(
        "notices",
        _owner("elicitation", "elicitations"),
        *(sql.Column(name, sql.Integer, nullable=False) for name in ("basis", "attempts")),
        sql.Column("due", sql.Double, nullable=False, index=True),
    )
    directory = op.create_table(
        "elicitation_directory",
        _owner("elicitation", "elicitations"),
        sql.Column("started", sql.DateTime(timezone=True), nullable=False),
        sql.Column("words", sql.Text, nullable=False),
        sql.Index("ix_elicitation_directory_started", "started", "elicitation"),
    )
    setup, started = sql.column("setup", sql.JSON), sql.column("started", sql.DateTime(timezone=True))
    said = (setup[name].as_string() for name in ("respondent", "context", "industry", "brand"))
    clients = sql.select(sql.column("id"), started, *said).select_from(sql.table("elicitations"))
    rows = [
        {"elicitation": id, "started": at, "words": " ".join(filter(None, parts)).casefold()}
        for id, at, *parts in op.get_bind().execute(clients.where(sql.column("study").is_(None))).all()
    ]
    op.bulk_insert(directory, rows)


def _corpus() -> None:
    op.create_table(
        "bundles",
        sql.Column("id", _Name, primary_key=True),
        sql.Column("digest", _Digest, nullable=False),
        *(sql.Column(name, sql.Text, nullable=False) for name in ("name", "description", "author", "tags")),
        sql.Column("archetype", sql.Text),
        sql.Column("kind", sql.Text, nullable=False),
        sql.Column("isolates", sql.Text),
        sql.Column("builtin", sql.Boolean, nullable=False),
        sql.Column("words", sql.Text, nullable=False),
    )
    op.create_table(
        "bundle_origins",
        sql.Column("id", _Name, sql.ForeignKey("bundles.id", ondelete="CASCADE"), primary_key=True),
        sql.Column("wanted", sql.Text, nullable=False, index=True),
        sql.Column("path", sql.Text),
        sql.Column("keywords", sql.Text, nullable=False),
    )
    op.create_table(
        "bundle_versions",
        sql.Column("bundle", _Name, primary_key=True),
        sql.Column("digest", _Digest, primary_key=True, index=True),
    )
    op.create_table(
        "derivations",
        sql.Column("source", _Digest, primary_key=True),
        sql.Column("digest", _Digest, primary_key=True, index=True),
    )
    op.create_table(
        "erasures",
        sql.Column("number", sql.Integer, primary_key=True),
        sql.Column("digest", _Digest, nullable=False),
    )
    op.create_table(
        "bundle_audits",
        sql.Column("digest", _Digest, primary_key=True),
        *(sql.Column(name, sql.Text, nullable=False) for name in ("verdict", "knobs", "report")),
    )
    op.create_table(
        "font_faces",
        sql.Column("key", _Name, primary_key=True),
        sql.Column("lightest", sql.Integer, primary_key=True),
        sql.Column("boldest", sql.Integer, primary_key=True),
        sql.Column("italic", sql.Boolean, primary_key=True),
        sql.Column("part", _Name, primary_key=True),
        sql.Column("family", sql.Text, nullable=False),
        sql.Column("digest", _Digest, nullable=False),
    )


def _batches() -> None:
    op.create_table(
        "batches",
        sql.Column("id", sql.String(64), primary_key=True),
        sql.Column("state", sql.Text, nullable=False, index=True),
        *(sql.Column(name, sql.Integer, nullable=False) for name in ("total", "done", "failed", "stimuli_left")),
        sql.Column("waiting_for", sql.Text),
        sql.Column("node", sql.Text),
        sql.Column("accepted", sql.Double, nullable=False),
        sql.Column("touched", sql.Double, nullable=False),
        sql.Column("pins", sql.JSON),
    )
    op.create_table(
        "batch_items",
        _owner("batch", "batches"),
        sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("stimuli", sql.Integer, nullable=False),
        sql.Column("page", sql.Text, nullable=False),
        sql.Column("request", sql.Text, nullable=False),
        sql.Column("result", sql.Text),
    )


def _files() -> None:
    op.create_table(
        "stored_files",
        sql.Column("folder", _Name, primary_key=True),
        sql.Column("name", _Name, primary_key=True),
        sql.Column("content", sql.LargeBinary, nullable=False),
    )
    op.create_table(
        "markers",
        sql.Column("name", sql.Text, primary_key=True),
        sql.Column("value", sql.Text, nullable=False),
    )
