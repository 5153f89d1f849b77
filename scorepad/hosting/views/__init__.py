"""The pages for the computer that runs Scorepad. Only `scorepad serve --open` adds them."""

from flask import Flask

from scorepad.hosting.views import backups, page
from scorepad.hosting.views.access import Host

__all__ = ["Host", "init_app"]


def init_app(app: Flask, host: Host) -> None:
    app.extensions["host"] = host
    for pages in (page, backups):
        app.register_blueprint(pages.blueprint)
