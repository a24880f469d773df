"""A game's pages for reading, editing and sharing its report."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.engine.errors import NotYourSeat, Refused, require
from companion.engine.view import View
from companion.engine.words import count
from companion.mechanics.scoring.report import story
from companion.mechanics.scoring.report.parts import Chapter, Report, StoryLine
from companion.printing.print_page import HELPERS

from ..page import Page
from ..protocols import OpenGame, ReportLinks

STORY_LINES_PER_PAGE = 400
PUBLISH, WITHDRAW = LINK_ACTIONS = ("publish_report", "withdraw_report")


def read_page(game: OpenGame, page: Page) -> dict[str, Any]:
    return _one_page(story.report(page.view, page.context.convention_table), page) | HELPERS


def edit_page(game: OpenGame, page: Page) -> dict[str, Any]:
    if not page.view.can("show_line"):
        return read_page(game, page) | {"template": "report"}
    report = story.report(page.view, page.context.convention_table, with_hidden=True)
    return _one_page(report, page) | {"template": "report_edit"}


def share_page(game: OpenGame, page: Page) -> dict[str, Any]:
    view, links = page.view, page.context.report_links
    lines = list(story.report(view).lines())
    private = [each for each in lines if each.is_private]
    return {
        "template": "report_share",
        "has_pictures": any(each.picture and not each.is_private for each in lines),
        "private_notes": _counted(private),
        "may_show_some": view.can("show_line") and any(each.own_rev for each in private),
        "may_publish": _may_publish(view),
        "published": links.find() if links and (view.over or _may_publish(view)) else None,
    }


def change_link(view: View, links: ReportLinks | None, action: str) -> str:
    """Publish or withdraw the report, and return a message that says so. Raises Refused."""
    if not _may_publish(view):
        raise NotYourSeat("Only the referee can do that.")
    if links is None:
        raise Refused("The report's link is kept by the server, which is out of reach. Nothing was changed.")
    if action == WITHDRAW:
        links.withdraw()
        return "The link is withdrawn."
    require(view.over, "A report can be published once the game is over.")
    links.publish()
    return "The report is published."


def _counted(notes: Sequence[StoryLine]) -> str:
    """Return a phrase such as "3 private notes, with 2 photos", or "" if there are none."""
    photos = sum(bool(each.picture) for each in notes)
    with_photos = f", with {count(photos, 'photo')}" if photos else ""
    return count(len(notes), "private note") + with_photos if notes else ""


def _may_publish(view: View) -> bool:
    return view.is_referee or (view.side is not None and not view.has_referee)


def _one_page(report: Report, page: Page) -> dict[str, Any]:
    """Return the part of a long report that the page asks for. The figures come with the last part."""
    total = sum(len(lines) for _, lines in report.chapters)
    first = min(page.asked.number("from") or 0, max(total - 1, 0))
    last, passed, chapters = first + STORY_LINES_PER_PAGE, 0, []
    for title, lines in report.chapters:
        if shown := lines[max(first - passed, 0) : max(last - passed, 0)]:
            chapters.append(Chapter(title, shown))
        passed += len(lines)
    part = replace(report, chapters=chapters, figures=[] if last < total else report.figures)
    return {
        "report": replace(part, lead=[], opening=[], turning_points=[]) if first else part,
        "earlier": max(first - STORY_LINES_PER_PAGE, 0) if first else None,
        "later": last if last < total else None,
    }
