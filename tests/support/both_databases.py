"""Fixtures for a folder whose tests run on both databases. Its conftest.py imports them."""

import pytest

from tests.support.postgres import DATABASES


@pytest.fixture(params=DATABASES)
def location(location):
    """Every test here that stores anything runs on both databases."""
    return location


@pytest.fixture
def database(app):
    """The app's own, so that closing it lets go of the file altogether."""
    return app.extensions["database"]
