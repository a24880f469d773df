"""Runs `companion serve` as a real process, and reaches its games through the API."""

import json
import re
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from uuid import uuid4

ROOT = Path(__file__).resolve().parents[2]


class Server:
    def __init__(self, folder, *arguments, module="companion"):
        self.command = [sys.executable, "-m", module, "serve", "--host=127.0.0.1", "--port=0", *arguments]
        self.data, self.log = folder / "data", folder / "stderr.txt"
        self.start()

    def start(self, code=ROOT):
        """Start the server on a new port. To keep an address across a restart, go through a `Network`."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "--data", str(self.data)], cwd=code, stdout=subprocess.PIPE, stderr=log
            )
        address = re.search(rb"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        assert address, self.log.read_text()
        self.port = int(address[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def api(self, path, body=None, token=""):
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(
                "POST" if body else "GET", f"/api/v1/{path}", body and json.dumps(body), headers
            )
            reply = connection.getresponse()
            content = json.load(reply)
        assert reply.status < 300, content
        return content

    def new_game(self, scenario="causeway", seed="a", host_key="", **options):
        body = {"scenario": scenario, "seed": seed, "options": options}
        return Game(self, **self.api("games", body, host_key))


class Game:
    """A game as the API sees it, for setting it up, acting for other seats and checking what is stored."""

    def __init__(self, server, id, seats):
        self.server, self.id, self.seats = server, id, seats

    def view(self, seat="referee"):
        return self.server.api(f"games/{self.id}", token=self.seats[seat])

    @property
    def rev(self):
        return self.view()["rev"]

    @property
    def facts(self):
        return self.view()["facts"]

    def log(self, after=0):
        return self.server.api(f"games/{self.id}/log?after={after}", token=self.seats["referee"])["entries"]

    def act(self, action, *, seat="referee", dice=None, rev=None, args=None, **more):
        body = {"action": action, "args": args or more, "rev": rev or self.rev, "key": uuid4().hex}
        body |= {"dice": dice} if dice else {}
        return self.server.api(f"games/{self.id}/actions", body, self.seats[seat])

    def add_commander(self, side, name):
        added = self.server.api(f"games/{self.id}/seats", {"side": side, "name": name}, self.seats["referee"])
        self.seats[added["seat"]] = added["token"]
        return added["seat"]

    def assign(self, seat, *elements):
        return self.act("assign", args={"seat": seat, "elements": elements})

    def play_to(self, step, turn=None):
        """Take the big button's actions up to the start of a step, skipping through far-off turns."""
        view = self.view()
        while view["step"]["id"] != step or turn not in (None, view["turn"]):
            primary = next(action["name"] for action in view["actions"] if action["primary"])
            far_off = turn and view["turn"] < turn - 1 and any(a["name"] == "skip" for a in view["actions"])
            view = self.act("skip" if far_off else primary, rev=view["rev"])
        return self
