from click.testing import CliRunner

from scorepad.cli import main
from scorepad.whist.seats import BySeat
from tests.support.driver import Club
from tests.support.remote import Server


def listed(folder, *arguments):
    return CliRunner().invoke(main, ["list", "--data", str(folder), *arguments])


def test_pads_are_listed_with_their_links_the_latest_played_first(clock, club, location, app):
    clock.advance(days=1)
    other = Club.start(app, BySeat("Åse", "Kari", "Ola", "Per"))
    clock.advance(days=6)
    club.play("9")
    lines = listed(location.parent, "--public-url", "https://whist.test/").output.splitlines()
    assert lines[:6] == [
        "Thursday whist (Anna, Bo, Calle, David)",
        "  Last played   2025-04-10",
        f"  Scoring link  https://whist.test{club.scoring}",
        f"  Viewing link  https://whist.test{club.viewing}",
        "",
        "Åse, Kari, Ola, Per",
    ]
    assert lines[7].endswith(other.scoring)


def test_links_lead_to_the_host_and_port(scoring, location):
    output = listed(location.parent, "--host", "::1", "--port", "9000").output
    assert f"http://[::1]:9000{scoring}" in output


def test_a_mistyped_folder_is_named_and_not_made(tmp_path):
    assert listed(tmp_path / "dta").output == f"There are no pads in {tmp_path / 'dta'}\n"
    assert not (tmp_path / "dta").exists()


def test_an_empty_database_says_so(database, location):
    assert listed(location.parent).output == "There are no pads yet.\n"


def test_a_damaged_database_is_an_error_in_words(tmp_path):
    (tmp_path / "scorepad.sqlite3").write_text("Not a database at all. " * 100)
    result = listed(tmp_path)
    assert result.exit_code == 1
    assert "Error: Scorepad’s database is damaged" in result.output


def test_links_lead_to_a_running_server_and_not_to_one_that_was_killed(scoring, location):
    with Server(location.parent) as server:
        output = listed(location.parent).output
        elsewhere = listed(location.parent, "--port", "9000").output
    assert server.url + scoring in output
    assert "Only this computer can open it" in output
    assert f"but Scorepad is running at {server.url}" in elsewhere
    output = listed(location.parent).output
    assert f":8052{scoring}" in output
    assert "No running Scorepad was found" in output
