"""The names of the pages that show an earlier step: "past-57" for Play, "past-57-forces" for Forces."""

import re

_PAGES = r"forces|roster|tables|page-[\w-]+"  # those on which something can be entered
_NAME = re.compile(rf"past-([0-9]{{1,9}})(?:-({_PAGES}))?")
_LINK = re.compile(rf'(?<= href=")(?=(?:{_PAGES})["?])')


def of(rev: int) -> str:
    return f"past-{rev}"


def split(name: str) -> tuple[int | None, str]:
    """Return the revision in a page's name, if it has one, and the name of the same page in the present."""
    found = _NAME.fullmatch(name)
    return (int(found[1]), found[2] or "") if found else (None, name)


def keep_links(html: str, rev: int) -> str:
    """Point a page's links at the same earlier step, so that a panel need not know that it shows one.

    Users' text cannot match, because its quotation marks are escaped.
    """
    return _LINK.sub(f"{of(rev)}-", html)
