"""The commands."""

from typing import Any

import click

from scorepad.cli.serve import serve
from scorepad.reports.messages import message_for
from scorepad.storage.errors import Refused, Unavailable


class _Commands(click.Group):
    """Serves when no command is named, and turns storage's errors into one line."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refused, Unavailable) as error:
            raise click.ClickException(message_for(error)) from error


@click.group(cls=_Commands, commands=[serve])
@click.version_option(package_name="scorepad")
def main() -> None:
    """Scorepad, the score keeper for whist played with real cards.

    With no command it serves, and takes the options of `scorepad serve`, such as --host, --port
    and --data.
    """
