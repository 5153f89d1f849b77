"""The application factory."""

from pathlib import Path

from flask import Flask

from scorepad.drives import views as drives
from scorepad.drives.hooks import DriveHooks
from scorepad.files import views as files
from scorepad.hosting import views as hosting
from scorepad.pad import hooks
from scorepad.pad.db.database import Database
from scorepad.paper import views as paper
from scorepad.records import views as records
from scorepad.table import views as table
from scorepad.web import (
    assets,
    errors,
    language_choice,
    link,
    logs,
    long_jobs,
    proxy,
    security,
    templating,
)
from scorepad.web import views as web
from scorepad.web.settings import Settings

_PACKAGE = Path(__file__).parent
# A wheel has templates/ and static/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# Not in the factory, since the commands that make no app need it too.
hooks.drives = DriveHooks()


def create_app(settings: Settings) -> Flask:
    logs.redact_keys()
    app = Flask("scorepad", template_folder=_ROOT / "templates", static_folder=None)
    database = app.extensions["database"] = Database(settings.database, settings.folder)
    app.extensions["settings"] = settings
    app.secret_key = database.secret_key()

    # In this order: the language is known before the link is checked, and the link before CSRF.
    proxy.init_app(app, settings)
    language_choice.init_app(app)
    link.init_app(app)
    security.init_app(app)
    assets.init_app(app, _ROOT / "static")
    templating.init_app(app)
    errors.init_app(app)
    long_jobs.init_app(app)

    for feature in (web, table, records, paper, drives, files, hosting):
        for module in feature.VIEWS:
            app.register_blueprint(module.pages)
    return app
