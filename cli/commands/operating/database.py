"""`fourup database copy`."""

import typer

from cli.groups import group
lazy from core.database.access import Database
lazy from core.database.copying import copy_home
lazy from core.settings import read_settings


def register(app: typer.Typer) -> None:
    group(app, "database").command()(copy)


def copy() -> None:
    """Copy all that FOURUP_HOME holds into the empty PostgreSQL database at FOURUP_DATABASE_URL."""
    typer.echo(f"Copied {copy_home(Database.of(read_settings())):,} rows and files. The home is unchanged.")
