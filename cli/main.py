"""The `fourup` command. The one place where errors get an exit status: 1 a check failed, 2 bad input or set-up."""

import importlib
import os
import pkgutil
import sys
from typing import Annotated
lazy from importlib.metadata import version

import typer
lazy from pydantic import ValidationError

import cli.commands
from core.errors import FourupError
lazy from core.validation import input_error_of


def build() -> typer.Typer:
    # Plain help: importing rich's formatter would more than double the time that `--help` takes.
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_fourup)
    for module in pkgutil.walk_packages(cli.commands.__path__, "cli.commands."):
        if not module.ispkg:
            importlib.import_module(module.name).register(app)
    return app


def main() -> None:
    # Our matrices are small, and idle threads spin against Chromium.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        build()(prog_name="fourup")
    except Exception as error:
        if (message := _explain(error)) is None:
            raise
        typer.echo(f"Error: {message}", err=True)
        sys.exit(2)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"fourup {version('fourup')}")
        raise typer.Exit


def _fourup(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Controlled, repeatable UI screenshots for design-taste experiments."""


def _explain(error: BaseException) -> str | None:
    """What to tell the user, or None for a fault of ours, which keeps its traceback."""
    match error:
        case ExceptionGroup():
            return _explain(error.exceptions[0])
        case ValidationError():
            return "\n".join(str(input_error_of(finding)) for finding in error.errors())
        case FourupError():
            return str(error)
        case OSError():
            return f"{error.filename}: {error.strerror}." if error.filename else str(error)
    return None
