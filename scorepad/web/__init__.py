"""The web application."""

from pathlib import Path

from flask import Flask

from scorepad.storage.database import Database
from scorepad.web import (
    assets,
    corrections,
    errors,
    files,
    history,
    home,
    link,
    live,
    pad_settings,
    phone,
    players,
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

_SCREENS = (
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
)


def create_app(settings: Settings) -> Flask:
    app = Flask("scorepad", template_folder=_ROOT / "templates", static_folder=None)
    database = app.extensions["database"] = Database(settings.database)
    app.extensions["settings"] = settings
    app.secret_key = database.secret_key()

    # In this order: the language is known before the link is checked, and the link before CSRF.
    phone.init_app(app)
    link.init_app(app)
    security.init_app(app)
    assets.init_app(app, _ROOT / "static")
    templating.init_app(app)
    errors.init_app(app)
    live.init_app(app, database)
    for screen in _SCREENS:
        app.register_blueprint(screen.blueprint)
    return app
