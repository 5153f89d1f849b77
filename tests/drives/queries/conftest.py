from tests.support.both_databases import database, location  # noqa: F401
