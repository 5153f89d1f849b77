"""The commands."""

from pathlib import Path

import click


@click.command()
@click.option("--host", default="127.0.0.1")
@click.option("--port", default=8052)
@click.option("--data", type=Path, required=True)
def main(host: str, port: int, data: Path) -> None:
    import waitress

    from scorepad.web import create_app
    from scorepad.web.settings import Settings

    waitress.serve(create_app(Settings(data / "scorepad.sqlite3")), host=host, port=port)
