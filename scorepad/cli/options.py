"""The options that commands share: where the pads are, where to listen, and the app's settings."""

import re
from collections.abc import Callable
from functools import wraps
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from scorepad.cli.data_folder import DATABASE_FILE, default_folder
from scorepad.pad.db.database import folder_of
from scorepad.pad.db.disk import copies_in
from scorepad.web.settings import NEW_PADS_PER_HOUR, Settings

Result = TypeVar("Result")
Command = TypeVar("Command", bound=Callable[..., Any])
_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


def is_on_command_line(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is ParameterSource.COMMANDLINE


def database_options(command: Callable[..., Result]) -> Callable[..., Result]:
    """Add `--data` and `--database`, and pass the command its `location` and data `folder`."""

    @click.option(
        "--data",
        envvar="SCOREPAD_DATA",
        type=Path,
        metavar="DIR",
        show_envvar=True,
        help="The folder that holds the pads and their backups, in place of this user's own.",
    )
    @click.option(
        "--database",
        envvar="SCOREPAD_DATABASE",
        metavar="URL",
        show_envvar=True,
        help="A PostgreSQL database to hold the pads: postgresql://USER:PASSWORD@HOST/NAME",
    )
    @wraps(command)
    def with_location(data: Path | None, database: str | None, **others: Any) -> Result:
        folder = data.expanduser().absolute() if data else None
        # An option overrides a variable, so `restore --data DIR` never reaches another database.
        if database and (is_on_command_line("database") or not is_on_command_line("data")):
            return command(location=database, folder=folder_of(database, folder), **others)
        folder = folder or default_folder()
        return command(location=folder / DATABASE_FILE, folder=folder, **others)

    return with_location


def is_unused(location: Path | str) -> bool:
    """Whether Scorepad never ran there. A mistyped folder must not become an empty database."""
    return isinstance(location, Path) and not (location.exists() or copies_in(location.parent))


def _option(flag: str, **settings: Any) -> Callable[[Command], Command]:
    variable = "SCOREPAD_" + flag.removeprefix("--").replace("-", "_").upper()
    shown = bool(settings["default"])
    return click.option(flag, envvar=variable, show_envvar=True, show_default=shown, **settings)


def _origin(text: str) -> str:
    origin = text.strip().lower().removesuffix("/")
    if origin and not _ORIGIN.fullmatch(origin):
        raise click.BadParameter(
            "Give a scheme and a host, with no path: https://whist.example.org"
        )
    # Drop the default port as a browser does, since the CSRF check compares the two origins.
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(word, strict=False) for word in text.replace(",", " ").split())
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


host_option = _option(
    "--host", default="0.0.0.0", help="Where to listen. 127.0.0.1 keeps other devices out."
)
port_option = _option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8052,
    metavar="NUMBER",
    help="0 takes any free port.",
)
public_url_option = _option(
    "--public-url",
    type=_origin,
    default="",
    metavar="URL",
    help="The address that shared links begin with, such as https://whist.example.org.",
)


def settings_options(command: Callable[..., Result]) -> Callable[..., Result]:
    """Add an option for each setting, and pass the command one `settings: Settings`."""

    @database_options
    @public_url_option
    @_option(
        "--trusted-proxy",
        type=_networks,
        default="",
        metavar="ADDRESSES",
        help="Believe the X-Forwarded headers from these addresses or networks.",
    )
    @_option("--new-pad-code", default="", metavar="CODE", help="Ask for this to start a pad.")
    @_option(
        "--new-pads-per-hour",
        type=click.IntRange(min=1),
        default=NEW_PADS_PER_HOUR,
        metavar="NUMBER",
        help="The most from one address.",
    )
    @_option(
        "--backup-days",
        type=click.IntRange(min=0),
        default=5,
        metavar="NUMBER",
        help="Keep daily backups of this many days of play. 0 makes none.",
    )
    @wraps(command)
    def with_settings(
        location: Path | str,
        folder: Path,
        public_url: str,
        trusted_proxy: tuple[IPv4Network | IPv6Network, ...],
        new_pad_code: str,
        new_pads_per_hour: int,
        backup_days: int,
        **others: Any,
    ) -> Result:
        settings = Settings(
            location,
            public_url,
            trusted_proxy,
            new_pad_code,
            new_pads_per_hour,
            backup_days,
            folder,
        )
        return command(settings=settings, **others)

    return with_settings


def settings_from_variables() -> Settings:
    """Read the settings from the SCOREPAD_ variables alone, for a server such as gunicorn."""
    command = click.command()(settings_options(lambda settings: settings))
    settings: Settings = command.main([], standalone_mode=False)
    return settings
