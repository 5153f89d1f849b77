"""Scorepad with a heavy job that ends only when its reader has gone. Run it like `scorepad`."""

from itertools import count

from scorepad.cli import main, serve
from scorepad.cli.hosting import settings_from_variables
from scorepad.stopping import while_wanted
from scorepad.web import create_app
from scorepad.web.core.heavy import LONG_JOBS, heavy


def app_with_endless_job(settings=None):
    app = create_app(settings or settings_from_variables())
    app.add_url_rule("/endless", "endless", heavy(lambda: max(while_wanted(count()))))
    app.add_url_rule("/is-running", "is_running", lambda: [LONG_JOBS.is_running])
    return app


if __name__ == "__main__":
    serve.create_app = app_with_endless_job
    main()
