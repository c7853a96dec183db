"""The tables. Importing this imports SQLAlchemy, so a module that commands load imports it lazily.

A change here needs the same change in a revision under `migrations/versions`.
"""

import sqlalchemy as sql

REVISION = "0002"
"""The newest revision. A database that has it is opened without importing Alembic."""
VERSION_TABLE = "fourup_schema"  # The database may be shared with another application that uses Alembic.

metadata = sql.MetaData()
_Name = sql.Text().with_variant(sql.Text(collation="C"), "postgresql")  # Sorts alike in both databases.
_Digest = sql.String(64)

elicitations = sql.Table(
    "elicitations",
    metadata,
    sql.Column("id", sql.String(64), primary_key=True),
    sql.Column("version", sql.Integer, nullable=False),
    sql.Column("started", sql.DateTime(timezone=True), nullable=False),
    sql.Column("respondent", sql.Text, index=True),
    sql.Column("setup", sql.JSON, nullable=False),
    sql.Column("study", sql.String(64), index=True),
)
events = sql.Table(
    "elicitation_events",
    metadata,
    sql.Column("elicitation", sql.ForeignKey(elicitations.c.id, ondelete="CASCADE"), primary_key=True),
    sql.Column("position", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("event", sql.JSON, nullable=False),
)
studies, priors = (
    sql.Table(
        name,
        metadata,
        sql.Column("id", sql.String(64), primary_key=True),
        sql.Column("version", sql.Integer, nullable=False),
        sql.Column("made", sql.DateTime(timezone=True), nullable=False),
        sql.Column("content", sql.JSON, nullable=False),
    )
    for name in ("studies", "population_priors")
)

# What the list of clients searches. It is apart from the setups, which are too large to scan.
directory = sql.Table(
    "elicitation_directory",
    metadata,
    sql.Column("elicitation", sql.ForeignKey(elicitations.c.id, ondelete="CASCADE"), primary_key=True),
    sql.Column("started", sql.DateTime(timezone=True), nullable=False),
    sql.Column("words", sql.Text, nullable=False),
    sql.Index("ix_elicitation_directory_started", "started", "elicitation"),
)
# What the webhook has yet to be told.
notices = sql.Table(
    "notices",
    metadata,
    sql.Column("elicitation", sql.ForeignKey(elicitations.c.id, ondelete="CASCADE"), primary_key=True),
    *(sql.Column(name, sql.Integer, nullable=False) for name in ("basis", "attempts")),
    sql.Column("due", sql.Double, nullable=False, index=True),
)

# What an elicitation ended in. `basis` is how many of its events that follows from.
results = sql.Table(
    "elicitation_results",
    metadata,
    sql.Column("elicitation", sql.ForeignKey(elicitations.c.id, ondelete="CASCADE"), primary_key=True),
    sql.Column("basis", sql.Integer, nullable=False),
    sql.Column("profile", sql.JSON, nullable=False),
)
offers = sql.Table(
    "elicitation_offers",
    metadata,
    sql.Column("elicitation", sql.ForeignKey(elicitations.c.id, ondelete="CASCADE"), primary_key=True),
    sql.Column("basis", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("rank", sql.Integer, primary_key=True, autoincrement=False),
    *(sql.Column(name, sql.Text, nullable=False) for name in ("name", "source", "gates", "pack_id")),
    sql.Column("comparison", sql.JSON, nullable=False),
    sql.Column("pack", sql.LargeBinary, nullable=False),  # Its DTCG file, compressed with zlib.
)
# The packs on the catalogue's offer shelf that were made for an elicitation.
offered_packs = sql.Table(
    "offered_packs",
    metadata,
    sql.Column("elicitation", sql.ForeignKey(elicitations.c.id, ondelete="CASCADE"), primary_key=True),
    sql.Column("pack", sql.Text, primary_key=True, index=True),
)

bundles = sql.Table(
    "bundles",
    metadata,
    sql.Column("id", _Name, primary_key=True),
    sql.Column("digest", _Digest, nullable=False),
    *(sql.Column(name, sql.Text, nullable=False) for name in ("name", "description", "author", "tags")),
    sql.Column("archetype", sql.Text),
    sql.Column("kind", sql.Text, nullable=False),
    sql.Column("isolates", sql.Text),
    sql.Column("builtin", sql.Boolean, nullable=False),
    sql.Column("words", sql.Text, nullable=False),
)
bundle_origins = sql.Table(
    "bundle_origins",
    metadata,
    sql.Column("id", sql.ForeignKey(bundles.c.id, ondelete="CASCADE"), primary_key=True),
    sql.Column("wanted", sql.Text, nullable=False, index=True),
    sql.Column("path", sql.Text),
    sql.Column("keywords", sql.Text, nullable=False),
)
# Every content that an id has had, and the content that was made from other content. Erasure follows both.
bundle_versions = sql.Table(
    "bundle_versions",
    metadata,
    sql.Column("bundle", _Name, primary_key=True),
    sql.Column("digest", _Digest, primary_key=True, index=True),
)
derivations = sql.Table(
    "derivations",
    metadata,
    sql.Column("source", _Digest, primary_key=True),
    sql.Column("digest", _Digest, primary_key=True, index=True),
)
# Tells each node which pictures to drop from its cache.
erasures = sql.Table(
    "erasures",
    metadata,
    sql.Column("number", sql.Integer, primary_key=True),
    sql.Column("digest", _Digest, nullable=False),
)
audits = sql.Table(
    "bundle_audits",
    metadata,
    sql.Column("digest", _Digest, primary_key=True),
    *(sql.Column(name, sql.Text, nullable=False) for name in ("verdict", "knobs", "report")),
)
faces = sql.Table(
    "font_faces",
    metadata,
    sql.Column("key", _Name, primary_key=True),  # The family in lower case.
    sql.Column("lightest", sql.Integer, primary_key=True),
    sql.Column("boldest", sql.Integer, primary_key=True),
    sql.Column("italic", sql.Boolean, primary_key=True),
    sql.Column("part", _Name, primary_key=True),
    sql.Column("family", sql.Text, nullable=False),
    sql.Column("digest", _Digest, nullable=False),
)

batches = sql.Table(
    "batches",
    metadata,
    sql.Column("id", sql.String(64), primary_key=True),
    sql.Column("state", sql.Text, nullable=False, index=True),
    *(sql.Column(name, sql.Integer, nullable=False) for name in ("total", "done", "failed", "stimuli_left")),
    sql.Column("waiting_for", sql.Text),
    sql.Column("node", sql.Text),
    sql.Column("accepted", sql.Double, nullable=False),
    sql.Column("touched", sql.Double, nullable=False),
    sql.Column("pins", sql.JSON(none_as_null=True)),
)
batch_items = sql.Table(
    "batch_items",
    metadata,
    sql.Column("batch", sql.ForeignKey(batches.c.id, ondelete="CASCADE"), primary_key=True),
    sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("stimuli", sql.Integer, nullable=False),
    sql.Column("page", sql.Text, nullable=False),
    sql.Column("request", sql.Text, nullable=False),
    sql.Column("result", sql.Text),
)

files = sql.Table(
    "stored_files",
    metadata,
    sql.Column("folder", _Name, primary_key=True),
    sql.Column("name", _Name, primary_key=True),
    sql.Column("content", sql.LargeBinary, nullable=False),
)
GENERATION = "generation"
"""The marker that takes a new value whenever something that processes remember has changed."""
# Single values by name, such as the edition of the built-in screens.
markers = sql.Table(
    "markers",
    metadata,
    sql.Column("name", sql.Text, primary_key=True),
    sql.Column("value", sql.Text, nullable=False),
)
