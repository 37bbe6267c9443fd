"""The display as a process of its own, as the user starts it."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection


@contextmanager
def served(folder, *arguments, program=("-m", "assistant", "serve", "--no-browser", "--port", "0")):
    """Gives the process and its port. The process is killed on the way out."""
    environment = os.environ | {"CARDTABLE_DATA": str(folder)}
    command = [sys.executable, *program, *map(str, arguments)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
        finally:
            process.kill()


class Caller:
    """One kept-alive connection to a loopback port."""

    def __init__(self, port, cookie=""):
        self._connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self._headers = {"Cookie": cookie} if cookie else {}

    def open(self, path, body=None):
        """GET, or POST bytes or JSON. Gives the response, unread."""
        headers = self._headers
        if isinstance(body, dict):
            body, headers = json.dumps(body), headers | {"Content-Type": "application/json"}
        try:
            self._connection.request("GET" if body is None else "POST", path, body, headers)
            return self._connection.getresponse()
        except OSError:
            self._connection.close()
            raise

    def call(self, path, body=None):
        response = self.open(path, body)
        return response.status, response.read().decode()

    def close(self):
        self._connection.close()
