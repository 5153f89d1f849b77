import pytest

from tests.support.postgres import cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, location):
    """Every test here that stores anything runs on both databases."""
    if request.param == "sqlite":
        yield location
    else:
        with cluster().empty_database() as url:
            yield url
