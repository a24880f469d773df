"""Saved games made by hand, with a checksum that matches."""

import hashlib
import json

from companion.engine.history.rows import readers_of


def signed(file):
    content = {key: value for key, value in file.items() if key != "checksum"}
    text = json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    checksum = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
    return json.dumps({**content, "checksum": checksum}).encode()


def at(data, path):
    for key in path:
        data = data[key]
    return data


def with_value(content, path, value):
    file = json.loads(content)
    at(file, path[:-1])[path[-1]] = value
    return signed(file)


def state_of(file):
    state = {}
    for row in file["history"]:
        for (*parents, last), old, new in json.loads(json.dumps(row["delta"])):
            holder = at(state, parents)
            if isinstance(holder, list):
                holder[last : last + len(old)] = new
            elif new:
                holder[last] = new[0]
            else:
                del holder[last]
    return state


def with_state(content, path, value, *, put_right=False):
    """Adds an action that sets a part of the state. With `put_right`, only an undo brings that back."""
    file = json.loads(content)
    holder, last = at(state_of(file), path[:-1]), path[-1]
    old = [holder[last]] if isinstance(holder, list) or last in holder else []
    add_row(file, [[list(path), old, [value]]])
    if put_right:
        add_row(file, [[list(path), [value], old]])
    return signed(file)


def add_row(file, delta):
    last = file["history"][-1]
    mark = {key: last[key] for key in ("rev", "label", "seat", "guarded")}
    below = mark | {"readers": readers_of(last["entries"])} if last["rev"] else None
    added = {"rev": last["rev"] + 1, "action": "correct", "key": None, "delta": delta, "below": below}
    file["history"].append(last | added)
