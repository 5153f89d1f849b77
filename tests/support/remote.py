"""A real server that a test can kill and start again, and a `Phone`'s way to it over HTTP."""

import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException
from urllib.request import urlopen

from werkzeug import Request, Response
from werkzeug.test import Client

from tests.support.hosts import SCOREPAD, running
from tests.support.server import free_port


class Server:
    """The `scorepad` command. It keeps its port and its log from one start to the next."""

    def __init__(self, folder, *arguments, **popen):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder.with_name(f"server-{self.port}.log")
        self._command = [*SCOREPAD, "--host", "127.0.0.1", "--port", str(self.port)]
        self._command += ["--data", str(folder), *arguments]
        self._popen = popen

    def start(self):
        with ExitStack() as stack:
            started = running(self._command, self.port, self.log, **self._popen)
            self.process = stack.enter_context(started)
            stack.callback(self.process.kill)
            # It listens a moment before it is ready.
            urlopen(f"{self.url}/robots.txt", timeout=60).close()
            self._running = stack.pop_all()
        return self

    def kill(self):
        self._running.close()

    __enter__ = start

    def __exit__(self, *error):
        self.kill()


class Remote:
    """It takes the place of the app."""

    def __init__(self, server):
        self.server = server

    def test_client(self, **options):
        return Client(Request.application(lambda request: self.answer(request)), **options)

    def answer(self, request):
        with closing(self.send(request)) as connection:
            answer = connection.getresponse()
            return Response(answer.read(), answer.status, answer.getheaders())

    def send(self, request):
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=60)
        try:
            path = request.full_path.removesuffix("?")
            connection.request(request.method, path, request.get_data(), dict(request.headers))
        except OSError:
            connection.close()
            raise
        return connection


class Persistent(Remote):
    """Sends a request again until it is answered, and never once it has been."""

    cut_off = 0
    """How many forms reached a server that died before it answered."""

    def answer(self, request):
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            try:
                return super().answer(request)
            except ConnectionRefusedError:
                time.sleep(0.02)
            except (OSError, HTTPException):
                self.cut_off += request.method == "POST"
        raise TimeoutError("The server did not come back.")
