"""Groups of commands, such as `fourup packs`, to which several modules add."""

import typer

_HELP = frozendict(
    corpus="Import, list and audit bundles.",
    database="Move stored data to PostgreSQL.",
    elicitations="List and delete the clients' elicitations.",
    fonts="Add and list font files.",
    golden="Keep baseline pictures, and check against them.",
    packs="List, check, import, mint and export packs.",
    respondents="Export or delete all that is stored about one person.",
    study="Run studies, fit the population prior, and simulate.",
)


def group(app: typer.Typer, name: str) -> typer.Typer:
    """The group of that name, made on first use."""
    for known in app.registered_groups:
        if known.name == name and known.typer_instance:
            return known.typer_instance
    made = typer.Typer(help=_HELP[name], no_args_is_help=True, rich_markup_mode=None)
    app.add_typer(made, name=name)
    return made
