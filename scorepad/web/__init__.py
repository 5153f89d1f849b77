"""The web application."""

from pathlib import Path

from flask import Flask

from scorepad.storage.db.database import Database
from scorepad.web import routes
from scorepad.web.core import (
    assets,
    errors,
    language_choice,
    link,
    live,
    logs,
    phone,
    proxy,
    security,
    templating,
)
from scorepad.web.core.lazy import LazyRule
from scorepad.web.settings import Settings

_PACKAGE = Path(__file__).parent.parent
# A wheel has templates/ and static/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def create_app(settings: Settings) -> Flask:
    logs.redact_keys()
    app = Flask("scorepad", template_folder=_ROOT / "templates", static_folder=None)
    app.url_rule_class = LazyRule
    database = app.extensions["database"] = Database(settings.database)
    app.extensions["settings"] = settings
    app.secret_key = database.secret_key()

    # In this order: the language is known before the link is checked, and the link before CSRF.
    # The live check is answered before the proxy's headers are read, but gets the security headers.
    proxy.init_app(app, settings)
    live.init_app(app, database)
    phone.init_app(app)
    language_choice.init_app(app)
    link.init_app(app)
    security.init_app(app)
    assets.init_app(app, _ROOT / "static")
    templating.init_app(app)
    errors.init_app(app)
    routes.init_app(app)
    return app
