"""A server, a game on it, and the people around the table."""

import sqlite3
from contextlib import closing
from uuid import uuid4

import psycopg

from companion.store.connections import FILE_NAME
from companion.store.models import db
from companion.web.app import create_app
from companion.web.settings import Settings

API = "/api/v1"


class Server:
    def __init__(self, data, **settings):
        self.data, self.settings = data, Settings(**settings)
        self.file = data / FILE_NAME
        self.start()

    def start(self):
        self.app = create_app(self.data, self.settings)
        self.client = self.app.test_client()

    def stop(self):
        with self.app.app_context():
            db.engine.dispose()

    def restart(self):
        self.stop()
        self.start()

    def connect(self):
        url = self.settings.database_url
        return psycopg.connect(url) if url else sqlite3.connect(self.file)

    def sql(self, statement, *values):
        """On a connection of its own, which sees only what is committed."""
        with closing(self.connect()) as connection, connection:
            done = connection.execute(
                statement.replace("?", "%s") if self.settings.database_url else statement, values
            )
            return done.fetchall() if done.description else []

    def everything(self):
        listing = (
            "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
            if self.settings.database_url
            else "SELECT name FROM sqlite_master WHERE type = 'table'"
        )
        with closing(self.connect()) as connection:
            return {
                table: sorted(connection.execute(f"SELECT * FROM {table}"), key=lambda row: repr(row[:2]))
                for (table,) in sorted(connection.execute(listing))
            }

    def create(self, **body):
        return self.client.post(f"{API}/games", json={"scenario": "causeway", **body})

    def upload(self, content):
        return self.client.post(f"{API}/games/import", data=content)

    def new_game(self, **body):
        return Game(self, self.create(**{"seed": 1, **body}))

    def imported(self, content):
        return Game(self, self.upload(content))


class Game:
    def __init__(self, server, created):
        assert created.status_code == 201, created.text
        self.id, self.tokens = created.json["id"], created.json["seats"]
        self.referee, self.us, self.german = (
            Seat(server, self.id, self.tokens[seat]) for seat in ("referee", "us", "german")
        )
        self.stranger = Seat(server, self.id, "not-a-token")


class Seat:
    """A program that holds one token."""

    def __init__(self, server, id, token):
        self.server, self.token = server, token
        self.address = f"{API}/games/{id}"
        self.headers = {"Authorization": f"Bearer {token}"}

    def get(self, path="", **details):
        return self.server.client.get(self.address + path, headers=self.headers, **details)

    def post(self, **details):
        return self.server.client.post(f"{self.address}/actions", headers=self.headers, **details)

    @property
    def view(self):
        return ok(self.get()).json

    @property
    def log(self):
        return ok(self.get("/log")).json["entries"]

    def export(self):
        return ok(self.get("/export")).data

    def send(self, action, args=None, **body):
        """With the present revision and a new key, unless others are given."""
        if "rev" not in body:
            body["rev"] = self.view["rev"]
        if args is not None:
            body["args"] = args
        return self.post(json={"action": action, "key": uuid4().hex, **body})

    def do(self, action, args=None, **body):
        return ok(self.send(action, args, **body)).json

    def press_until(self, arrived):
        view = self.view
        while not arrived(view):
            view = self.do(primary(view), rev=view["rev"])
        return view

    def go_to_turn(self, turn):
        return self.press_until(lambda view: view["turn"] == turn)


def primary(view):
    (name,) = (action["name"] for action in view["actions"] if action["primary"])
    return name


def stands(view):
    return [stand["id"] for element in view["facts"]["elements"] for stand in element["stands"]]


def ok(reply):
    assert reply.status_code == 200, reply.text
    return reply


def error(reply, *statuses):
    """The error of a reply that must have one of these statuses."""
    assert reply.status_code in statuses, reply.text[:500]
    assert list(reply.json) == ["error"]
    assert 10 < len(reply.json["error"]["message"]) < 500
    return reply.json["error"]
