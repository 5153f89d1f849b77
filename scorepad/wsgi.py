"""The application for any WSGI server, set up by the SCOREPAD_ variables.

gunicorn --workers 4 --threads 16 scorepad.wsgi:app
"""

from scorepad.app import create_app
from scorepad.cli.backup_timer import BackupTimer
from scorepad.cli.options import settings_from_variables

_settings = settings_from_variables()
app = create_app(_settings)
# At a worker's first request, since a server may load this once and then fork, which no thread
# survives.
app.before_request(BackupTimer(app.extensions["database"], _settings.backup_days).start)
