"""A real server in place of the app, so that a `Phone` sends its forms over HTTP."""

import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from werkzeug import Request, Response
from werkzeug.test import Client


class Remote:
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
