"""The baseline for comparison: a Flask POST that commits one SQLite row and renders a 10 KB template.

It is served as Companion is, with the same pragmas, and without SQLAlchemy, cookies or compression.
"""

import sqlite3
import sys
from pathlib import Path

from flask import Flask, request

from companion.store.connections import PRAGMAS
from companion.web import address, server

TEMPLATE = (
    "<ul>{% for row in rows %}<li class='row'><b>{{ row }}</b> {{ text }}"
    + "." * 60
    + "</li>{% endfor %}</ul>"
)


def main(data: Path) -> None:
    database = sqlite3.connect(data / "bare.sqlite3")
    for pragma in PRAGMAS:
        database.execute(f"PRAGMA {pragma}")
    database.execute("CREATE TABLE rows (text TEXT)")
    app = Flask(__name__)
    template = app.jinja_env.from_string(TEMPLATE)

    @app.post("/")
    def post() -> str:
        database.execute("INSERT INTO rows VALUES (?)", [request.form["text"]])
        database.commit()
        return template.render(rows=range(100), text=request.form["text"])

    listener = server.listen("127.0.0.1", 0)
    server.serve(listener, app, lambda: print(address.url(*listener.getsockname()), flush=True))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
