"""The commands."""

import glob
import os
import sys
from collections.abc import Iterable
from typing import Any

import click

from scorepad import __version__
from scorepad.cli import backup, erase, list_pads, score, serve
from scorepad.pad.db.faults import Unavailable
from scorepad.pad.logic.errors import Refused
from scorepad.web.messages import message_for

_COMMANDS = (
    serve.serve,
    list_pads.list_pads,
    score.score,
    backup.backup,
    backup.restore,
    erase.erase,
)


def expanded(arguments: Iterable[str]) -> list[str]:
    """Expand `~`, variables, `*` and `?`, which Windows leaves to the program.

    Click would also take `Whist [2026]` for `Whist 2`.
    """
    words = []
    for argument in arguments:
        word = os.path.expandvars(os.path.expanduser(argument))  # noqa: PTH111
        words += glob.glob(word.replace("[", "[[]"), recursive=True) or [word]  # noqa: PTH207
    return words


class _Commands(click.Group):
    """Serves when no command is named, and turns the database's errors into one line."""

    def main(self, args: Any = None, *others: Any, **options: Any) -> Any:
        if args is None and sys.platform == "win32":
            args = expanded(sys.argv[1:])
        return super().main(args, *others, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        """The help has them in our order, and not by the alphabet."""
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refused, Unavailable) as error:
            raise click.ClickException(message_for(error)) from error


@click.group(cls=_Commands, commands=_COMMANDS)
@click.version_option(__version__)
def main() -> None:
    """Scorepad, the score keeper for whist played with real cards.

    With no command it serves, and takes the options of `scorepad serve`, such as --host, --port
    and --data.
    """
