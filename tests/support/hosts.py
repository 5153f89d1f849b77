"""The ways of hosting Scorepad, on the loopback address: any command, gunicorn, and proxies."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest
from flask import Flask
from werkzeug.middleware.http_proxy import ProxyMiddleware

from tests.support.chromium import HOME_NETWORK
from tests.support.phone import Phone
from tests.support.server import free_port

ROOT = Path(__file__).parents[2]
CONTAINER = ROOT / "docs" / "container"
SCOREPAD = [sys.executable, "-m", "scorepad"]


def variables(**settings):
    """This process's environment, with these SCOREPAD_ settings and no others."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("SCOREPAD_")}
    return kept | {f"SCOREPAD_{name.upper()}": str(value) for name, value in settings.items()}


def wait_for_port(port, process):
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return True
        time.sleep(0.05)
    return False


@contextmanager
def running(command, port, log, **popen):
    with log.open("ab") as output:
        process = subprocess.Popen(command, **{"stdout": output, "stderr": output} | popen)
    try:
        assert wait_for_port(port, process), log.read_text(errors="replace")
        yield process
    finally:
        process.terminate()
        process.wait(60)


@contextmanager
def hosting(server, folder, workers=1, **settings):
    """Scorepad under "waitress" or "gunicorn". Its log is `folder/server.log`."""
    port = free_port()
    if server == "gunicorn":
        if os.name == "nt":
            pytest.skip("gunicorn does not run on Windows")
        command = [sys.executable, "-m", "gunicorn", f"--workers={workers}", "--access-logfile=-"]
        command += [f"--bind=127.0.0.1:{port}", "scorepad.wsgi:app"]
    else:
        command = [*SCOREPAD, "--host", "127.0.0.1", "--port", str(port)]
    # With a home of its own, since gunicorn keeps a control socket there.
    home = {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
    with running(command, port, folder / "server.log", env=variables(**settings) | home):
        yield port


def _program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def _replaced(text, replacements):
    for written, here in replacements.items():
        assert written in text
        text = text.replace(written, here)
    return text


@contextmanager
def nginx(folder, port, upstream_port):
    """The manual's own configuration, with a self-signed certificate and its logs in `folder`."""
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem"
    subprocess.run(
        [_program("openssl"), *request.split()], cwd=folder, check=True, capture_output=True
    )
    manual = (ROOT / "docs" / "servers.md").read_text(encoding="utf-8")
    site = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    plain_port, ipv6 = free_port(), "listen [::1]" if has_ipv6() else "# "
    here = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{plain_port}",
        "listen [::]:443": f"{ipv6}:{port}",
        "listen [::]:80": f"{ipv6}:{plain_port}",
        "127.0.0.1:8052": f"127.0.0.1:{upstream_port}",
        "/etc/letsencrypt/live/whist.example.org/fullchain.pem": "cert.pem",
        "/etc/letsencrypt/live/whist.example.org/privkey.pem": "key.pem",
        "/var/log/nginx/": "",
    }
    site = _replaced(site, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log other.log; {paths}\n{site} }}"
    )
    command = [_program("nginx"), "-p", f"{folder}/", "-c", "nginx.conf", "-e", "stderr"]
    with running(command, port, folder / "nginx.log"):
        yield


@contextmanager
def caddy(folder, port, upstream_port):
    """The containers' own Caddyfile. Caddy signs the certificate itself, and asks no authority."""
    options = ["admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
    options += [f"https_port {port}", f"http_port {free_port()}"]
    here = {"admin off": "\n".join(options), "scorepad:8052": f"127.0.0.1:{upstream_port}"}
    (folder / "Caddyfile").write_text(_replaced((CONTAINER / "Caddyfile").read_text(), here))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    command, env = [_program("caddy"), "run"], variables(domain=HOME_NETWORK) | homes
    with running(command, port, folder / "caddy.log", cwd=folder, env=env) as process:
        # It listens before it has its certificate.
        while process.poll() is None and not _speaks_https(port):
            time.sleep(0.05)
        yield


def _speaks_https(port):
    try:
        get_over_https(port, "/robots.txt")
    except OSError:
        return False
    return True


def get_over_https(port, path, address="127.0.0.1"):
    """The answer's status and headers, from a proxy on this machine with any certificate."""
    trusting = ssl.create_default_context()
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    with closing(HTTPConnection(HOME_NETWORK, port)) as connection:
        plain = socket.create_connection((address, port))
        connection.sock = trusting.wrap_socket(plain, server_hostname=HOME_NETWORK)
        connection.request("GET", path)
        return connection.getresponse()


def compose_settings(host_name, code):
    """Scorepad's settings as the Compose file gives them."""
    service = (CONTAINER / "compose.yaml").read_text().partition("\n  caddy:")[0]
    given = {"SCOREPAD_DOMAIN": host_name, "SCOREPAD_NEW_PAD_CODE": code}
    service = re.sub(r"\$\{(\w+).*?\}", lambda variable: given[variable[1]], service)
    return {name.lower(): value for name, value in re.findall(r" SCOREPAD_(\w+): (.*)", service)}


def phone_at(port):
    """A phone with JavaScript off, whose requests go to a real server."""
    relay = Flask("relay")
    relay.config["SERVER_NAME"] = f"127.0.0.1:{port}"
    proxy = ProxyMiddleware(None, {"all": {"target": f"http://127.0.0.1:{port}"}}, timeout=60)
    proxy.targets = {"/": proxy.targets["/all/"] | {"host": None}}
    relay.wsgi_app = proxy
    return Phone(relay)
