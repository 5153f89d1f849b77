from urllib.robotparser import RobotFileParser

from scorepad.storage.db.tables import pads


def test_health_follows_the_database(phone, database):
    assert phone.open("/healthz").status == 200
    with database.transaction() as connection:
        pads.drop(connection)
    assert phone.open("/healthz").status == 503


def test_robots_are_kept_out_or_told_not_to_index(phone, viewing):
    robots = RobotFileParser()
    robots.parse(phone.client.get("/robots.txt").text.splitlines())
    assert not robots.can_fetch("AnyBot", viewing)
    assert robots.can_fetch("Googlebot", viewing)
    assert "noindex" in phone.client.get(viewing).headers["X-Robots-Tag"]
