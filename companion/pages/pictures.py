"""Serves a game's pictures to the seats that may see them. A template shows one with `ui.picture`."""

from companion.engine import jpeg
from companion.mechanics.scoring.report import story

from .messages import Download, NoSuchPage, PageRequest, Reply
from .protocols import OpenGame


def show(request: PageRequest, game: OpenGame, picture: str) -> Reply:
    return Reply(200, download=download(game, picture))


def download(game: OpenGame, id: str) -> Download:
    """Return a picture's file. Raises NoSuchPage, in the same words for a secret one as for none."""
    view = game.view()
    # The referee may have shown a private note to all who read the report.
    may_see = game.may_see_picture(id) or (view.picture_file(id) and id in story.report(view).pictures())
    file = view.picture_file(id) if may_see else None
    if file is None:
        raise NoSuchPage("This game has no such picture for this seat.")
    return Download(f"{id}.jpg", jpeg.TYPE, file)
