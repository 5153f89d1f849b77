import os
import re
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from itertools import takewhile
from pathlib import Path

import pytest
import segno

from scorepad.cli.listening import BODY_SIZE
from scorepad.hosting.last_time import LastTime
from scorepad.whist.seats import BySeat
from tests.support.driver import Club, start_on
from tests.support.hosts import SCOREPAD, phone_at, running, variables
from tests.support.laptop import command, laptop
from tests.support.server import free_port
from tests.support.stored import only_posix

pytestmark = pytest.mark.slow
PUBLIC = "https://whist.test"


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def settings(prepared, port):
    return variables(host="127.0.0.1", port=port, data=prepared.parent)


@pytest.fixture
def serve(settings, port, tmp_path):
    @contextmanager
    def serving(*arguments, env=settings, **popen):
        log = tmp_path / "server.log"
        with running([*SCOREPAD, *arguments], port, log, env=env, **popen) as process:
            assert phone_at(port).open("/healthz").status == 200
            process.output = lambda: log.read_text(encoding="utf-8")
            yield process

    return serving


@pytest.fixture
def on_a_terminal(serve, settings):
    def shown(encoding):
        screen, terminal = os.openpty()
        # A terminal holds little, and the server waits until it is read. So read from the start.
        with (
            ThreadPoolExecutor() as pool,
            os.fdopen(screen, "rb") as output,
            os.fdopen(terminal) as ours,
        ):
            lines = pool.submit(
                list, takewhile(lambda line: b"open " + PUBLIC.encode() not in line, output)
            )
            with serve(
                "--public-url",
                PUBLIC,
                stdout=terminal,
                env=settings | {"PYTHONIOENCODING": encoding},
            ):
                ours.close()
                return b"".join(lines.result()).decode(encoding)

    return shown


def dark_squares(shown):
    """The QR code on the screen, read back from half blocks or from coloured spaces."""
    rows = []
    for line in shown.splitlines():
        if blocks := re.search("[█▀▄][█▀▄ ]*", line):
            rows += [[block not in light for block in blocks[0]] for light in ("█▀", "█▄")]
        elif colours := re.findall(r"\[(40|107)m  ", line):
            rows.append([colour == "40" for colour in colours])
    return rows[: len(rows[0])]


def qr_code(url):
    return [list(map(bool, row)) for row in segno.make_qr(url, error="l").matrix_iter(border=2)]


def refusal(location, *options):
    said = command(location, "serve", "--host", "127.0.0.1", "--port", 0, *options, status=1)
    [line] = said.splitlines()
    return line


@pytest.fixture(scope="module")
def shared(tmp_path_factory, migrated):
    """One `scorepad --open` for the tests that only ask it things."""
    location = Path(shutil.copy(migrated, tmp_path_factory.mktemp("shared")))
    with laptop(location) as host:
        yield host


def test_the_libraries_for_pdfs_pictures_and_workbooks_wait_until_they_are_used(
    serve, settings, port
):
    with serve(env=settings | {"PYTHONPROFILEIMPORTTIME": "1"}) as server:
        start_on(phone_at(port)).press("tricks=9")
    loaded = set(re.findall(r"import time:.*\| +(\w+)", server.output()))
    assert loaded & {"flask", "reportlab", "PIL", "python_calamine"} == {"flask"}


def test_by_default_it_listens_for_the_whole_network_and_says_what_to_check(serve, settings, port):
    del settings["SCOREPAD_HOST"]
    with serve() as server:
        address = re.search(r"running at http://(.+):(\d+)", server.output())
        assert address[1] not in ("0.0.0.0", "127.0.0.1")
        assert int(address[2]) == port
        if address[1] != "localhost":  # Only a computer with no network at all says that.
            assert all(word in server.output() for word in ("same Wi-Fi", "firewall", "awake"))


def test_no_code_is_shown_that_a_phone_could_not_open(shared):
    assert "Only this computer can open it" in shared.server.log.read_text()
    assert "Scan this" not in shared.server.log.read_text()


def test_redirected_output_has_the_address_but_nothing_of_any_pad(serve, settings, club, port):
    with serve(
        "serve", "--public-url", PUBLIC, env=settings | {"PYTHONIOENCODING": "utf-8"}
    ) as server:
        phone_at(port).open(club.scoring)
    assert dark_squares(server.output()) == qr_code(PUBLIC)
    for private in (club.pad.scoring_key, club.pad.viewing_key, club.pad.name):
        assert private not in server.output()


@only_posix
@pytest.mark.parametrize(
    ("encoding", "names"),
    [("utf-8", "Åse, Борис, 🂡, Bo"), ("latin-1", "Åse, ?????, ?, Bo")],
)
def test_a_terminal_shows_the_chosen_pad(on_a_terminal, app, location, encoding, names):
    chosen, later = Club.start(app, BySeat("Åse", "Борис", "🂡", "Bo")), Club.start(app)
    LastTime(location.parent).choose(chosen.pad.id)
    shown = on_a_terminal(encoding)
    assert names in shown
    assert dark_squares(shown) == qr_code(f"{PUBLIC}{chosen.scoring}")
    assert later.pad.scoring_key not in shown


def test_a_taken_port_gets_one_line(location, port):
    with socket.create_server(("127.0.0.1", port)):
        assert f"Port {port} is taken" in refusal(location, "--port", port)
    assert not location.parent.exists()


def test_a_bad_host_gets_one_line(location):
    assert "'a..b' is not an address of this computer" in refusal(location, "--host", "a..b")


def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    line = refusal(tmp_path / "file" / "pads" / "scorepad.sqlite3")
    assert "cannot write to its data folder" in line
    assert str(tmp_path / "file" / "pads") in line


def test_a_missing_database_beside_backups_gets_one_line_with_its_cause(location):
    location.parent.mkdir()
    location.with_name("before-upgrade-1.sqlite3").touch()
    assert re.search("damaged.*there are backups beside it", refusal(location))


@only_posix
def test_more_phones_than_select_can_watch_stay_connected(serve, port, scoring):
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2400), hard))

    def as_on_a_mac():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))

    with serve(preexec_fn=as_on_a_mac) as server, ExitStack() as stack:
        phones = [HTTPConnection("127.0.0.1", port, timeout=60) for _ in range(1100)]
        for phone in phones:
            stack.callback(phone.close)
            phone.request("GET", f"{scoring}/revision")
        for phone in phones:
            assert phone.getresponse().read().isdigit()
            assert phone.sock is not None
    assert "WARNING" not in server.output()


def test_a_huge_body_is_refused_before_it_is_sent(serve, port):
    with serve():
        phone = HTTPConnection("127.0.0.1", port, timeout=60)
        phone.request("POST", "/import", headers={"Content-Length": str(BODY_SIZE + 1)})
        assert phone.getresponse().status == 413
        phone.close()


def test_a_backup_that_waitress_would_refuse_is_told_where_to_go(shared):
    headers = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": BODY_SIZE + 1}
    pieces = [b"x", *[bytes(BODY_SIZE // 128)] * 128]
    with closing(HTTPConnection("127.0.0.1", shared.server.port, timeout=60)) as browser:
        browser.request("POST", f"{shared.address}/backups", pieces, headers)
        answer = browser.getresponse()
        assert answer.status == 413
        assert re.search("more than 64 MB.*into the folder .*backups, and", answer.read().decode())


@pytest.mark.parametrize("path", ["/", "/blank-sheet.pdf"])
def test_a_program_that_ends_its_sending_still_gets_its_answer(shared, path):
    with closing(HTTPConnection("127.0.0.1", shared.server.port, timeout=60)) as program:
        program.request("GET", path)
        program.sock.shutdown(socket.SHUT_WR)
        answer = program.getresponse()
        assert (answer.status, len(answer.read())) == (200, int(answer.headers["Content-Length"]))
