"""The manual's pages, which show the Markdown files of `docs/` and the example scenarios."""

from companion.pages.messages import NoSuchPage, PageRequest, Reply
from companion.pages.rendering import render

from . import contents


def index(request: PageRequest) -> Reply:
    return Reply(200, render("manual/index.html", context=request.context, chapters=contents.chapters()))


def show(request: PageRequest, page: str, folder: str = "") -> Reply:
    from . import markdown  # A phone starts sooner without the Markdown library.

    name, context = f"{folder}/{page}" if folder else page, request.context
    if name not in contents.files():
        raise NoSuchPage("The manual has no such page.")
    html = markdown.page_as_html(name, f"{context.root}manual/", f"{context.static}{contents.PICTURES}/")
    return Reply(200, render("manual/page.html", context=context, title=contents.title_of(name), html=html))
