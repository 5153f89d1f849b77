import pytest

from tests.support.postgres import DATABASES


@pytest.fixture(params=DATABASES)
def location(location):
    """Every test here that stores anything runs on both databases."""
    return location
