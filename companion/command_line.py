"""Writes the commands that messages tell the user to run."""

import shlex
import sys


def python(arguments: str) -> str:
    """Return a command that runs this same Python, which may well not be on the user's PATH."""
    if sys.platform != "win32":
        return f"{shlex.quote(sys.executable)} {arguments}"
    # PowerShell does not run a path in quotes, but it and the Command Prompt both hand one to `cmd`.
    program = f'cmd /c "{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{program} {arguments}"


def command(arguments: str) -> str:
    """Return a command that runs Companion, however it was installed and started."""
    return python(f"-m companion {arguments}")
