"""Runs the command, and other programs, as real processes."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from http.client import HTTPConnection

import pytest

# This timeout is only there so that a hang fails one test instead of stopping the whole run.
PATIENCE = 120


@dataclass
class Running:
    process: subprocess.Popen
    first_line: str
    connections: list

    @property
    def port(self):
        return int(re.search(r"https?://127\.0\.0\.1:(\d+)/", self.first_line)[1])

    def connect(self):
        self.connections.append(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE))
        return self.connections[-1]

    def request(self, method, path, **details):
        connection = self.connect()
        connection.request(method, path, **details)
        return connection.getresponse()

    def stop(self, signal):
        """Return the exit code, the rest of stdout, and stderr."""
        self.process.send_signal(signal)
        self.process.wait(PATIENCE)
        return self.process.returncode, self.process.stdout.read(), self.process.stderr.read()


def _details(cwd, env):
    # Output stays buffered, so that a test misses unflushed output just as a user would.
    environment = {**os.environ, "PYTHONUNBUFFERED": "", "PYTHONIOENCODING": "utf-8", **(env or {})}
    return {"cwd": cwd, "env": environment, "encoding": "utf-8"}


@pytest.fixture
def python(tmp_path):
    """Run Python to its end, outside the repository."""

    def run(*arguments, env=None, **more):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(
            command, capture_output=True, timeout=PATIENCE, **_details(tmp_path, env), **more
        )

    return run


@pytest.fixture
def companion(python):
    return lambda *arguments, **more: python("-m", "companion", *arguments, **more)


@pytest.fixture
def start(tmp_path):
    """Start Python outside the repository, and wait for it to print its address."""
    started = []

    def run(*arguments, env=None):
        command = [sys.executable, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        running = Running(subprocess.Popen(command, **pipes, **_details(tmp_path, env)), "", [])
        started.append(running)
        running.first_line = running.process.stdout.readline()
        assert running.first_line, running.process.stderr.read()
        return running

    yield run
    for running in started:
        for connection in running.connections:
            connection.close()
        running.process.kill()
        running.process.communicate()
