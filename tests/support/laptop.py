"""Scorepad as its host has it: the commands, and a real server with the host's page."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from click.testing import CliRunner

from scorepad.app import create_app
from scorepad.cli import main
from scorepad.hosting import views as host_pages
from scorepad.hosting.last_time import LastTime
from scorepad.hosting.views.access import Host
from scorepad.pad.db.database import folder_of
from scorepad.pad.db.disk import backups_folder
from scorepad.pad.keys import new_key
from scorepad.web.settings import Settings
from tests.support.driver import start_on
from tests.support.hosts import variables
from tests.support.phone import Phone
from tests.support.remote import Remote, Server


def command(location, *words, status=0, typed=None):
    """Run `scorepad` on a SQLite file or a PostgreSQL address, and return what it says."""
    where = ["--database", location] if isinstance(location, str) else ["--data", location.parent]
    arguments = [str(word) for word in (*words, *where)]
    result = CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def daily_backup(location, days=5):
    """Do what the server's timer does, and return what the command says."""
    return command(location, "backup", "--days", days, backups_folder(folder_of(location)))


def listed_links(location):
    """The scoring and the viewing link of each pad in turn, as `scorepad list` has them."""
    return re.findall(r"/[pv]/\w{26}", command(location, "list"))


class Laptop:
    def __init__(self, server, location):
        self.server = server
        key = json.loads(location.with_name("server.json").read_bytes())["host_key"]
        self.address = f"/host/{key}"

    def phone(self):
        return Phone(Remote(self.server))

    def page(self):
        return self.phone().open(self.address)


@contextmanager
def laptop(location, *arguments):
    """`scorepad --open`, with a browser that does nothing."""
    env = variables() | {"BROWSER": "true"}
    with Server(location.parent, "--open", *arguments, env=env) as server:
        yield Laptop(server, location)


class HostsPages:
    """The app that `scorepad --open` serves, in this process and with no timer."""

    def __init__(self, location):
        self.app, key = create_app(Settings(location, backup_days=5)), new_key()
        self.folder, self.address = folder_of(location), f"/host/{key}"
        host_pages.init_app(self.app, Host(key, str, LastTime(self.folder), lambda: None))

    def phone(self):
        return Phone(self.app)

    def page(self):
        return self.phone().open(self.address)

    def close(self):
        self.app.extensions["database"].close()


def start_pad(phone, name="Thursday whist"):
    """Returns the scoring link."""
    return start_on(phone, name=name).path


def delete_pad(phone, scoring):
    return phone.open(f"{scoring}/delete").press("Delete the pad", sure="yes")


def replace_link(phone, scoring, **ticked):
    """Returns the new scoring link."""
    page = phone.open(f"{scoring}/share/scoring").press("Replace the scoring link", **ticked)
    return page.path.partition("/share")[0]


def viewing_link(phone, scoring):
    return urlsplit(phone.open(f"{scoring}/share").words("#viewing-link")).path


def start_drive(phone, scoring):
    """Returns the drive's address within its pad."""
    form = phone.open(f"{scoring}/drives/new")
    players = "Gro\nHans\nIda\nJon\nKari\nLiv\nMona\nNils"
    return form.press("Start the", players=players, entry="tables").path.removeprefix(scoring)


def table_link(phone, scoring, drive, table=1):
    return phone.open(f"{scoring}{drive}/tables/{table}").html.select_one(".address a")["href"]


def deals(phone, scoring):
    """How many deals the pad's export has."""
    return len(phone.client.get(f"{scoring}/deals.csv").text.splitlines()) - 1
