"""The commands."""

import gc
import sys
from pkgutil import resolve_name
from typing import Any

import click

from scorepad import __version__
from scorepad.cli.windows_arguments import expanded
from scorepad.pad.errors import Refused
from scorepad.reports.messages import message_for
from scorepad.storage.errors import Unavailable

# Each is imported only when it is run, so that none waits for another's libraries.
_COMMANDS = {
    "serve": "scorepad.cli.serve:serve",
    "list": "scorepad.cli.list_pads:list_pads",
    "score": "scorepad.cli.score:score",
    "backup": "scorepad.cli.backup:backup",
    "restore": "scorepad.cli.backup:restore",
    "erase": "scorepad.cli.erase:erase",
}


def _load(name: str) -> click.Command:
    # Years of results are many objects and no cycles, so the collector need not look so often.
    gc.set_threshold(20_000)
    command: click.Command = resolve_name(name)
    return command


class _Commands(click.Group):
    """Serves when no command is named, and turns storage's errors into one line."""

    def main(self, args: Any = None, *others: Any, **options: Any) -> Any:
        if args is None and sys.platform == "win32":
            args = expanded(sys.argv[1:])
        return super().main(args, *others, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(_COMMANDS[cmd_name]) if cmd_name in _COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refused, Unavailable) as error:
            raise click.ClickException(message_for(error)) from error


@click.group(cls=_Commands)
@click.version_option(__version__)
def main() -> None:
    """Scorepad, the score keeper for whist played with real cards.

    With no command it serves, and takes the options of `scorepad serve`, such as --host, --port
    and --data.
    """
