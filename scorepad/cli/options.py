"""The options that say where the pads are kept, for every command that opens them."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from scorepad.cli.data_folder import DATABASE_FILE as DATABASE_FILE
from scorepad.cli.data_folder import default_folder

Result = TypeVar("Result")


def is_on_command_line(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is ParameterSource.COMMANDLINE


def database_options(command: Callable[..., Result]) -> Callable[..., Result]:
    """Add `--data` and `--database`, and pass the command one `location: Path | str`."""

    @click.option(
        "--data",
        envvar="SCOREPAD_DATA",
        type=Path,
        metavar="DIR",
        show_envvar=True,
        help="The folder that holds the pads, in place of this user's own.",
    )
    @click.option(
        "--database",
        envvar="SCOREPAD_DATABASE",
        metavar="URL",
        show_envvar=True,
        help="A PostgreSQL database to use instead: postgresql://USER:PASSWORD@HOST/NAME",
    )
    @wraps(command)
    def with_location(data: Path | None, database: str | None, **others: Any) -> Result:
        # An option overrides a variable, so `restore --data DIR` never reaches another database.
        if database and (is_on_command_line("database") or not is_on_command_line("data")):
            return command(location=database, **others)
        folder = data.expanduser().absolute() if data else default_folder()
        return command(location=folder / DATABASE_FILE, **others)

    return with_location
