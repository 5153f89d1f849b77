"""The main job, from outside the checkout, on each way of installing Scorepad."""

import io
import json
import re
import shutil
import subprocess
import sys

import pytest
from pypdf import PdfReader

from scorepad.web.language import catalogue
from tests.support.driver import start_on
from tests.support.hosts import CONTAINER, ROOT, phone_at, running, variables
from tests.support.server import free_port


@pytest.fixture(autouse=True)
def away_from_the_checkout(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


def install(folder, source):
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    pip = [folder / "venv/bin/pip", "install", "--quiet", "-c", ROOT / "requirements.txt"]
    subprocess.run([*pip, source], check=True)
    return [folder / "venv/bin/scorepad"]


def from_a_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return install(folder, next(folder.glob("*.whl")))


def from_a_git_url(folder):
    return install(folder, f"git+{ROOT.as_uri()}")


def as_in_the_container(folder):
    """The container file's own COPY and pip lines, without a container."""
    recipe, source = (CONTAINER / "Dockerfile").read_text(), folder / "source"
    source.mkdir()
    for *names, target in map(str.split, re.findall(r"^COPY (.+)", recipe, re.MULTILINE)):
        for path in (ROOT / name for name in names):
            (shutil.copytree if path.is_dir() else shutil.copy)(path, source / target)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    pip = re.search(r"^RUN pip (.+)", recipe, re.MULTILINE)[1].split()
    subprocess.run([folder / "venv/bin/pip", *pip], cwd=source, check=True)
    [program] = json.loads(re.search(r"^CMD (.+)", recipe, re.MULTILINE)[1])
    return [folder / "venv/bin" / program]


def by_the_start_script(folder):
    clone = folder / "Bjørn's whist [2026]"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    command = [sys.executable, clone / "start.py"]
    subprocess.run([*command, "--version"], check=True)
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=clone) == b""
    return command


@pytest.mark.parametrize(
    "installed", [from_a_wheel, from_a_git_url, as_in_the_container, by_the_start_script]
)
def test_a_rubber_is_scored_printed_and_kept(installed, tmp_path):
    command, port, log = installed(tmp_path), free_port(), tmp_path / "server.log"
    # Once it is set up, it needs no network.
    offline = variables(host="127.0.0.1", port=port, data="data") | {"PIP_NO_INDEX": "1"}
    place = {"cwd": tmp_path, "env": offline}

    with running(command, port, log, **place):
        phone = phone_at(port)
        page = start_on(phone)
        link = page.path
        for tap in ("tricks=9", "honours=ns3", "tricks=13"):
            page = page.press(tap)
        page.press("next=same")

        style = phone.client.get(page.html.select_one("link[rel=stylesheet]")["href"])
        assert style.data == (ROOT / "static/web/scorepad.css").read_bytes()
        sheet = PdfReader(io.BytesIO(phone.client.get(f"{link}/sheet.pdf?rubber=1").data))
        assert "Calle" in sheet.pages[0].extract_text()
        norwegian = phone.open("/", headers={"Accept-Language": "nb"})
        assert norwegian.html.html["lang"] == "nb"
        assert norwegian.words("h1") == catalogue("nb").gettext(phone.open("/").words("h1"))

    with running(command, port, log, **place):
        rubber = phone_at(port).client.get(f"{link}/pad.json").json["rubbers"][0]
        assert (rubber["winner"], rubber["value"]) == ("ns", 8)
    assert link in subprocess.check_output([*command, "list"], text=True, **place)
    assert "Setting up" not in log.read_text()
