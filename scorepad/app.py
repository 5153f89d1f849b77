"""The web application."""

from pathlib import Path

from flask import Flask

from scorepad.drives.hooks import DriveHooks
from scorepad.drives.views import files as drive_files
from scorepad.drives.views import hands, organiser, paper, season, start, table, table_links, totals
from scorepad.drives.views import players as drive_players
from scorepad.drives.views import screen as drive_screen
from scorepad.files.views import exports, files, imports
from scorepad.hosting.views import deleting
from scorepad.pad import hooks
from scorepad.pad.db.database import Database
from scorepad.paper.views import keepsakes, sheet
from scorepad.records.views import (
    history,
    pad_settings,
    past_results,
    players,
    record_book,
    standings,
)
from scorepad.table.views import corrections, screen, seating
from scorepad.web import (
    assets,
    errors,
    language_choice,
    link,
    live,
    logs,
    long_jobs,
    phone,
    proxy,
    rules_choice,
    security,
    templating,
)
from scorepad.web.settings import Settings
from scorepad.web.views import health, home, how_to_play, share

_PACKAGE = Path(__file__).parent
# A wheel has templates/ and static/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


hooks.drives = DriveHooks()

_TABLE = screen, corrections, seating
_RECORDS = (
    history,
    standings,
    players,
    pad_settings,
    sheet,
    record_book,
    past_results,
    keepsakes,
    exports,
    files,
    imports,
)
_DRIVES = (
    start,
    organiser,
    totals,
    hands,
    table_links,
    drive_players,
    drive_screen,
    table,
    paper,
    drive_files,
    season,
)


def create_app(settings: Settings) -> Flask:
    logs.redact_keys()
    app = Flask("scorepad", template_folder=_ROOT / "templates", static_folder=None)
    database = app.extensions["database"] = Database(settings.database)
    app.extensions["settings"] = settings
    app.secret_key = database.secret_key()

    # In this order: the language is known before the link is checked, and the link before CSRF.
    proxy.init_app(app, settings)
    live.init_app(app, database)
    phone.init_app(app)
    language_choice.init_app(app)
    link.init_app(app)
    security.init_app(app)
    assets.init_app(app, _ROOT / "static")
    templating.init_app(app)
    errors.init_app(app)
    long_jobs.init_app(app)

    for module in (
        home,
        share,
        deleting,
        how_to_play,
        rules_choice,
        health,
        *_TABLE,
        *_RECORDS,
        *_DRIVES,
    ):
        app.register_blueprint(module.pages)
    return app
