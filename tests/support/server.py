"""The real `scorepad` command, in a process of its own on the loopback address."""

import socket
import subprocess
import sys
import time
from urllib.request import urlopen


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, *arguments, **popen):
        self.folder, self.arguments, self.popen = folder, arguments, popen
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder.with_name(f"server-{self.port}.log")

    def start(self):
        command = [sys.executable, "-m", "scorepad", "--host", "127.0.0.1"]
        command += ["--port", str(self.port), "--data", str(self.folder), *self.arguments]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.popen)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                urlopen(f"{self.url}/robots.txt", timeout=10).close()
            except OSError:
                time.sleep(0.05)
            else:
                return self
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *error):
        self.kill()
