"""Deleting a pad, and the host's own pages. Only `scorepad serve --open` adds the latter."""

from flask import Flask

from scorepad.hosting.views import backups, deleting, page
from scorepad.hosting.views.access import Host

VIEWS = (deleting,)


def init_app(app: Flask, host: Host) -> None:
    app.extensions["host"] = host
    for pages in (page, backups):
        app.register_blueprint(pages.blueprint)
