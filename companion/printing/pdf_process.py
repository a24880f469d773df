"""Writes a PDF in a process of its own, so that a long one holds nothing else up."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from . import Part

_THE_PDF = b"pdf\n"


def run(title: str, parts: Sequence[bytes], paper: str, progress: Callable[[int], object]) -> bytes:
    """As `pdf.write_parts`, with parts from `packed`. It blocks, but needs no processor time."""
    # -P keeps the working folder off the path: the child imports only what we would.
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as child:
        assert child.stdin and child.stdout
        with child.stdin:
            pickle.dump((title, parts, paper), child.stdin)
        while (line := child.stdout.readline()) not in (_THE_PDF, b""):
            progress(int(line))
        pdf: bytes = child.stdout.read()
    if child.returncode:
        raise RuntimeError(f"The process that wrote the PDF ended with status {child.returncode}.")
    return pdf


def packed(part: Part) -> bytes:
    return pickle.dumps(part)


def _main() -> None:
    from .pdf import write_parts

    def say(content: bytes) -> None:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()

    title, parts, paper = pickle.load(sys.stdin.buffer)
    pdf = write_parts(title, [pickle.loads(each) for each in parts], paper, lambda done: say(b"%d\n" % done))
    say(_THE_PDF + pdf)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):  # the server has stopped
        _main()
        sys.exit()
    sys.exit(1)
