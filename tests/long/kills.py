"""Kills a server under load, and checks that every answered action is there afterwards, and none twice."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random
from threading import Semaphore
from zipfile import ZipFile


class Writer:
    """Sends numbered notes. As a phone does, it sends an unanswered one again, under the same key."""

    def __init__(self, seat, name):
        self.seat, self.name, self.answered = seat, name, []

    def write_until_cut_off(self, port, answers):
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as line, suppress(OSError, HTTPException):
            while True:
                line.request("POST", f"{self.seat.address}/actions", self.next_body(), self.seat.headers)
                reply = line.getresponse()
                content = reply.read()
                assert reply.status == 200, content
                self.answered.append(self.next_text())
                answers.release()

    def next_text(self):
        return f"{self.name}-{len(self.answered)}"

    def next_body(self):
        text = self.next_text()
        return json.dumps({"action": "note", "args": {"text": text}, "rev": 0, "key": text}).encode()


@contextmanager
def killed_afterwards(forker):
    forker.stdin.write("again\n")
    forker.stdin.flush()
    pid, greeting = int(forker.stdout.readline()), forker.stdout.readline()
    assert "running" in greeting
    try:
        yield int(re.search(r":(\d+)/", greeting)[1])
    finally:
        os.kill(pid, signal.SIGKILL)
        while forker.stdout.readline() not in ("ended\n", ""):
            pass


def kill_repeatedly(server, kills, seed):
    """Serve the data of a test server, and kill that process again and again. Return the actions answered."""
    referees = [server.new_game().referee for _ in range(2)]
    writers = [Writer(referees[number % 2], f"phone{number}") for number in range(4)]
    server.stop()
    command = [sys.executable, "-m", "tests.long.forking_server", "serve", "--data", server.data]
    chance = Random(seed)
    with (
        ThreadPoolExecutor(len(writers)) as pool,
        subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", "0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=Path(__file__).parents[2],
            env=os.environ | {"DATABASE_URL": server.settings.database_url or ""},
        ) as forker,
    ):
        for _ in range(kills):
            answers = Semaphore(0)
            with killed_afterwards(forker) as port:
                working = [pool.submit(writer.write_until_cut_off, port, answers) for writer in writers]
                for _ in range(chance.randint(1, 12)):
                    assert answers.acquire(timeout=60), [each.exception() for each in working if each.done()]
                time.sleep(chance.uniform(0, 0.02))
            for each in working:
                each.result()

    server.start()
    answered = sum(len(writer.answered) for writer in writers)
    assert answered >= kills
    check_what_is_left(server, referees, writers)
    return answered


def check_what_is_left(server, referees, writers):
    for writer in writers:
        logged = re.findall(rf"{writer.name}-\d+", " ".join(entry["text"] for entry in writer.seat.log))
        # The last one may have been saved and not answered.
        assert logged in (writer.answered, [*writer.answered, writer.next_text()]), (
            "An action is lost or doubled."
        )
    for referee in referees:
        assert server.imported(referee.export()).referee.view["rev"] == referee.view["rev"]
    for backup in (server.data / "backups").glob("*.zip"):
        with ZipFile(backup) as archive:
            assert archive.testzip() is None
