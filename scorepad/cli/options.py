"""The options that say where the pads are kept, for every command that opens them."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource
from platformdirs import user_data_path

DATABASE_FILE = "scorepad.sqlite3"
Result = TypeVar("Result")


def _is_on_command_line(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is ParameterSource.COMMANDLINE


def database_options(command: Callable[..., Result]) -> Callable[..., Result]:
    """Add `--data` and `--database`, and pass the command one `location: Path | str`."""

    @click.option(
        "--data",
        envvar="SCOREPAD_DATA",
        type=Path,
        metavar="DIR",
        default=user_data_path("scorepad", appauthor=False),
        show_default=True,
        show_envvar=True,
        help="The folder that holds the pads.",
    )
    @click.option(
        "--database",
        envvar="SCOREPAD_DATABASE",
        metavar="URL",
        show_envvar=True,
        help="A PostgreSQL database to use instead: postgresql://USER:PASSWORD@HOST/NAME",
    )
    @wraps(command)
    def with_location(data: Path, database: str | None, **others: Any) -> Result:
        # An option overrides a variable, so `restore --data DIR` never reaches another database.
        if database and (_is_on_command_line("database") or not _is_on_command_line("data")):
            return command(location=database, **others)
        return command(location=data.expanduser().absolute() / DATABASE_FILE, **others)

    return with_location
