from ipaddress import ip_network

import click
import pytest
from click.testing import CliRunner

from scorepad.cli.options import settings_from_variables, settings_options
from scorepad.web.settings import Settings

URL = "postgresql:///whist"


@click.command()
@settings_options
def settings_command(settings):
    return settings


def given(*arguments, **env):
    return CliRunner().invoke(settings_command, arguments, env=env, standalone_mode=False)


def test_every_setting_has_a_variable(monkeypatch, tmp_path):
    for name, value in {
        "DATABASE": URL,
        "PUBLIC_URL": "https://Whist.test:443/",
        "TRUSTED_PROXY": "127.0.0.1, fd00::/8",
        "NEW_PAD_CODE": "trumps",
        "NEW_PADS_PER_HOUR": "7",
        "BACKUP_DAYS": "3",
    }.items():
        monkeypatch.setenv(f"SCOREPAD_{name}", value)
    monkeypatch.setenv("SCOREPAD_DATA", str(tmp_path))
    proxies = (ip_network("127.0.0.1"), ip_network("fd00::/8"))
    assert settings_from_variables() == Settings(
        URL, "https://whist.test", proxies, "trumps", 7, 3, tmp_path
    )


def test_by_default_the_pads_are_in_the_users_data_folder():
    settings = given().return_value
    assert settings == Settings(settings.database, backup_days=5, folder=settings.database.parent)
    assert settings.database.parent.name in ("scorepad", "Scorepad data")
    assert settings.database.name == "scorepad.sqlite3"


def test_each_postgresql_database_has_a_data_folder_of_its_own():
    usual = given().return_value.folder
    assert given("--database", URL).return_value.folder == usual / "postgresql-whist"
    assert given("--database", f"{URL}/../2").return_value.folder.parent == usual


def test_a_typed_folder_beats_the_database_variable(tmp_path):
    settings = given("--data", str(tmp_path), SCOREPAD_DATABASE=URL).return_value
    assert settings.database == tmp_path / "scorepad.sqlite3"


def test_otherwise_the_database_beats_the_folder():
    assert given("--data", "here", "--database", URL).return_value.database == URL
    assert given(SCOREPAD_DATA="here", SCOREPAD_DATABASE=URL).return_value.database == URL


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--public-url", "whist.test", "a scheme and a host"),
        ("--public-url", "https://whist.test/pads", "no path"),
        ("--trusted-proxy", "yes", "IPv4 or IPv6"),
        ("--new-pads-per-hour", "0", "range"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(option, value, cause):
    message = given(option, value).exception.format_message()
    assert option in message
    assert cause in message
