import sqlite3
from contextlib import closing
from urllib.robotparser import RobotFileParser


def test_health_follows_the_database(phone, location):
    assert phone.open("/healthz").status == 200
    with closing(sqlite3.connect(location)) as connection:
        connection.execute("DROP TABLE pads")
    assert phone.open("/healthz").status == 503


def test_robots_are_kept_out_or_told_not_to_index(phone, viewing):
    robots = RobotFileParser()
    robots.parse(phone.client.get("/robots.txt").text.splitlines())
    assert not robots.can_fetch("AnyBot", viewing)
    assert robots.can_fetch("Googlebot", viewing)
    assert "noindex" in phone.client.get(viewing).headers["X-Robots-Tag"]
