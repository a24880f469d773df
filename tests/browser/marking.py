"""Runs the `companion` command with each template leaving its file's name in a comment on the page."""

import sys
from pathlib import Path

from jinja2 import FileSystemLoader

from companion.cli import main

get_source = FileSystemLoader.get_source


def marked(self, environment, template):
    source, file, is_current = get_source(self, environment, template)
    return f"<!--from {Path(file).resolve()}-->{source}", file, is_current


if __name__ == "__main__":
    FileSystemLoader.get_source = marked
    sys.exit(main())
