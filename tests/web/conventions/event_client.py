"""An event, and the program that holds its token."""

from tests.web.clients import API, Seat, ok


def create(server, **body):
    return server.client.post(
        f"{API}/events", json={"name": "Salute", "scenario": "causeway", "tables": 2, **body}
    )


class Event:
    def __init__(self, server, created):
        assert created.status_code == 201, created.text
        self.server, self.made = server, created.json
        self.id, self.token = self.made["id"], self.made["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def get(self, path=""):
        return self.server.client.get(f"{API}/events/{self.id}{path}", headers=self.headers)

    @property
    def tables(self):
        return ok(self.get()).json["tables"]

    def seat(self, table, seat="referee"):
        """`table` counts from 1."""
        made = self.made["tables"][table - 1]
        return Seat(self.server, made["id"], made["seats"][seat])


def new_event(server, **body):
    return Event(server, create(server, **body))
