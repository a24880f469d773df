"""Reads a server's use of memory and processor time. Without Linux, both read 0."""

import re
from pathlib import Path


def peak_mb(pid: int) -> int:
    found = re.search(r"VmHWM:\s+(\d+)", _process_file(pid, "status"))
    return round(int(found[1]) / 1024) if found else 0


def cpu_seconds(pid: int) -> float:
    """Return the processor time of a process and of its children that have ended, to a hundredth."""
    return sum(map(int, _process_file(pid, "stat").split()[13:17])) / 100


def _process_file(pid: int, name: str) -> str:
    file = Path(f"/proc/{pid}/{name}")
    return file.read_text() if file.exists() else ""
