"""Finds the manual's pages and pictures, and sorts the pages into chapters."""

import tomllib
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from companion.files import DOCS, EXAMPLES

PICTURES = "pictures"  # the folder's name, both in `docs/` and among the static files that are served

# A page is in the first chapter that has a pattern for its name.
_CHAPTERS = {
    "Playing": ("at-the-table", "scenarios", "seats", "printing", "report", "offline", "convention"),
    "Your own scenarios": ("tutorial", "editor", "pasting", "rehearsal", "sharing", "rulebooks"),
    "The scenario file": ("first-file", "writing-scenarios", "parts/*", "scenario-keys"),
    "Example files": ("examples/*",),
    "Hosting and programming": ("hosting", "limits", "*"),
}


@cache
def files() -> dict[str, Path]:
    """Return each page's file by the page's name, such as "seats" or "parts/dice"."""
    pages = {file.relative_to(DOCS).with_suffix("").as_posix(): file for file in sorted(DOCS.rglob("*.md"))}
    return pages | {f"examples/{file.stem}": file for file in sorted(EXAMPLES.glob("*.toml"))}


def pictures() -> list[Path]:
    return sorted((DOCS / PICTURES).glob("*.png"))


def markdown_of(name: str) -> str:
    """Return a page's Markdown. An example's is its file, under its title."""
    text = files()[name].read_text(encoding="utf-8")
    if files()[name].suffix == ".md":
        return text
    return f"# {tomllib.loads(text)['title']}\n\n```toml\n{text}```\n"


@cache
def title_of(name: str) -> str:
    return markdown_of(name).partition("\n")[0].removeprefix("# ")


def chapters() -> dict[str, dict[str, str]]:
    """Return the titles of each chapter's pages, by the pages' names."""
    left = list(files())
    found: dict[str, dict[str, str]] = {}
    for chapter, patterns in _CHAPTERS.items():
        found[chapter] = {name: title_of(name) for each in patterns for name in left if fnmatch(name, each)}
        left = [name for name in left if name not in found[chapter]]
    return found
