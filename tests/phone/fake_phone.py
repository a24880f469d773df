"""The phone's Python under this one, with a dict for IndexedDB and a test client for the network."""

import base64
import json
from uuid import uuid4

from companion.phone.calls import Phone


class FakePhone:
    def __init__(self, client):
        self.client, self.disk, self.games = client, {}, {}
        self.restart()

    def restart(self):
        self._phone = Phone("/", "/static/v/", "v", False)

    def call(self, call, **details):
        while "load" in (reply := json.loads(self._phone.call(json.dumps({"call": call, **details})))):
            start = reply["load"] + "/"
            found = {key[len(start) :]: text for key, text in self.disk.items() if key.startswith(start)}
            self._phone.load(reply["load"], "\n".join(found), "\n".join(found.values()))
        assert "error" not in reply
        self.disk = {key: text for key, text in (self.disk | reply["writes"]).items() if text is not None}
        self.games = reply["games"]
        return reply["result"]

    def page(self, address, file=None, **form):
        file = file and base64.b64encode(file).decode()
        return self.call(
            "page", address=address, form=list(form.items()) if form or file else None, file=file
        )

    def do(self, id, request, page="", key=None):
        fields = {"_do": request, "_rev": str(self.games[id]["rev"]), "_key": key or uuid4().hex}
        return self.page(f"games/{id}/referee/{page}", **fields)

    def send(self, id, message=None):
        """The server's reply, which the phone has not seen."""
        body = json.dumps(message) if message else self.call("outgoing", id=id)
        return self.client.post(f"/games/{id}/referee/sync", data=body, content_type="application/json")

    def sync(self, id):
        reply = self.send(id)
        assert reply.status_code == 200, reply.text
        self.call("news", id=id, seat="referee", text=reply.text)

    def file(self, id):
        return json.loads(self.page(f"games/{id}/referee/export")["text"])

    def servers_file(self, id):
        return self.client.get(f"/games/{id}/referee/export").json
