"""Writes a PDF in a separate process, so that a long one does not hold up the server."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple

from companion.engine.paper import Illustration

from . import Part

_PDF_FOLLOWS = b"pdf\n"  # The child prints a line for each finished part, then this line, then its result.


class Packed(NamedTuple):
    """A pickled part. Its pictures stay outside the pickle, so that 200 tables can share one map."""

    pickled: bytes
    pictures: list[Any]


def run(
    title: str, parts: Sequence[Packed], paper: str, progress: Callable[[int], object]
) -> tuple[bytes, str]:
    """Return the PDF that a child process makes, and its `font.warning`. Each part comes from `packed`."""
    # -P keeps the working folder off the path, so that the child imports only what this process would.
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as child:
        assert child.stdin and child.stdout
        with child.stdin:
            pickle.dump((title, parts, paper), child.stdin)
        while (line := child.stdout.readline()) not in (_PDF_FOLLOWS, b""):
            progress(int(line))
        result = child.stdout.read()
    if child.returncode:
        raise RuntimeError(f"The process that wrote the PDF ended with status {child.returncode}.")
    pdf, warning = pickle.loads(result)
    return pdf, warning


def packed(part: Part) -> Packed:
    """Return the part in the form that is sent to the child process."""
    file, buffers = BytesIO(), list[pickle.PickleBuffer]()
    pickler = pickle.Pickler(file, 5, buffer_callback=buffers.append)
    pickler.dispatch_table = {
        Illustration: lambda each: (Illustration, (each.id, each.words, pickle.PickleBuffer(each.file)))
    }
    pickler.dump(part)
    return Packed(file.getvalue(), [each.raw().obj for each in buffers])


def _main() -> None:
    from .font import warning
    from .pdf import write_parts

    def send(content: bytes) -> None:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()

    title, packed_parts, paper = pickle.load(sys.stdin.buffer)
    parts = [pickle.loads(each.pickled, buffers=each.pictures) for each in packed_parts]
    pdf = write_parts(title, parts, paper, lambda done: send(b"%d\n" % done))
    send(_PDF_FOLLOWS + pickle.dumps((pdf, warning([part.sheets for part in parts]))))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):  # The server has stopped.
        _main()
        sys.exit()
    sys.exit(1)
