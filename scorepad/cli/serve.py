"""`scorepad serve`."""

from pathlib import Path

import click

from scorepad.cli.options import database_options


@click.command()
@click.option("--host", default="127.0.0.1")
@click.option("--port", default=8052)
@database_options
def serve(host: str, port: int, location: Path | str) -> None:
    import waitress

    from scorepad.web import create_app
    from scorepad.web.settings import Settings

    waitress.serve(create_app(Settings(location)), host=host, port=port)
