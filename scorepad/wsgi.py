"""The application for any WSGI server, set up by the SCOREPAD_ variables.

gunicorn --workers 4 --threads 16 scorepad.wsgi:app
"""

from scorepad.app import create_app
from scorepad.cli.options import settings_from_variables

app = create_app(settings_from_variables())
