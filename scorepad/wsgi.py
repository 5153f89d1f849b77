"""The application for any WSGI server, set up by the SCOREPAD_ variables.

gunicorn --workers 4 --threads 16 scorepad.wsgi:app
"""

from scorepad.cli.options import settings_from_variables
from scorepad.web import create_app

app = create_app(settings_from_variables())
