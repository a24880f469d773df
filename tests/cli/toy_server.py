"""A tiny Flask app, served the way Companion is, that shows what the server does to any app."""

import gc
import os
import socket

import gevent.monkey
import gevent.pywsgi
from flask import Flask, Response, stream_with_context

from companion.web import address, server

app = Flask(__name__)


@app.get("/facts")
def facts():
    handlers = [thing for thing in gc.get_objects() if issubclass(type(thing), gevent.pywsgi.WSGIHandler)]
    return {
        "no_delay": [
            bool(each.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)) for each in handlers
        ],
        "patched": gevent.monkey.is_anything_patched(),
    }


@app.get("/stream")
def stream():
    @stream_with_context
    def events():
        yield "data: open\n\n"
        gevent.sleep(3600)

    return Response(events(), mimetype="text/event-stream")


@app.get("/fault")
def fault():
    raise RuntimeError("a fault in the app")


if os.name == "posix":
    import resource

    resource.setrlimit(resource.RLIMIT_NOFILE, (64, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
server.SILENCE_SECONDS = float(os.environ.get("SILENCE", server.SILENCE_SECONDS))
listener = server.listen("127.0.0.1", 0)
server.serve(listener, app, lambda: print(address.url(*listener.getsockname()), flush=True))
