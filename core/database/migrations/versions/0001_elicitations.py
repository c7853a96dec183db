"""Elicitations and their events, studies, and population priors."""

import sqlalchemy as sql
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "elicitations",
        sql.Column("id", sql.String(64), primary_key=True),
        sql.Column("version", sql.Integer, nullable=False),
        sql.Column("started", sql.DateTime(timezone=True), nullable=False),
        sql.Column("respondent", sql.Text, index=True),
        sql.Column("setup", sql.JSON, nullable=False),
        sql.Column("study", sql.String(64), index=True),
    )
    op.create_table(
        "elicitation_events",
        sql.Column(
            "elicitation", sql.String(64), sql.ForeignKey("elicitations.id", ondelete="CASCADE"), primary_key=True
        ),
        sql.Column("position", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("event", sql.JSON, nullable=False),
    )
    for table in ("studies", "population_priors"):
        op.create_table(
            table,
            sql.Column("id", sql.String(64), primary_key=True),
            sql.Column("version", sql.Integer, nullable=False),
            sql.Column("made", sql.DateTime(timezone=True), nullable=False),
            sql.Column("content", sql.JSON, nullable=False),
        )
