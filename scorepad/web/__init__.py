"""The web application."""

from pathlib import Path

from flask import Flask

from scorepad.storage.db.database import Database
from scorepad.web import (
    assets,
    corrections,
    errors,
    files,
    history,
    home,
    link,
    live,
    logs,
    machines,
    pad_settings,
    phone,
    players,
    proxy,
    rules,
    seating,
    security,
    share,
    sheet,
    standings,
    table,
    templating,
)
from scorepad.web.settings import Settings

_PACKAGE = Path(__file__).parent.parent
# A wheel has templates/ and static/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

_PAGES = (
    home,
    table,
    corrections,
    seating,
    history,
    standings,
    players,
    pad_settings,
    sheet,
    files,
    share,
    rules,
    machines,
)


def create_app(settings: Settings) -> Flask:
    logs.redact_keys()
    app = Flask("scorepad", template_folder=_ROOT / "templates", static_folder=None)
    database = app.extensions["database"] = Database(settings.database)
    app.extensions["settings"] = settings
    app.secret_key = database.secret_key()

    # In this order: the language is known before the link is checked, and the link before CSRF.
    # The live check skips the proxy's headers, and gets those of `security`.
    proxy.init_app(app, settings)
    live.init_app(app, database)
    phone.init_app(app)
    link.init_app(app)
    security.init_app(app)
    assets.init_app(app, _ROOT / "static")
    templating.init_app(app)
    errors.init_app(app)
    for pages in _PAGES:
        app.register_blueprint(pages.blueprint)
    return app
