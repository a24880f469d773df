"""The server's addresses, answered on the phone."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urljoin

from companion.editor.drafts import KEY
from companion.engine.errors import Refused
from companion.pages import editor, forms, game, home, sheets
from companion.pages.game import NoSuchPage, Reply
from companion.pages.rendering import RequestContext, render

from . import conflict, games
from .game_list import PhoneGameList
from .games import PhoneGame
from .storage import Storage

Form = list[tuple[str, str]]

_NOT_HERE = "This game is not on this phone. If you deleted it, the home page can bring it back."


@dataclass
class Answer:
    status: int
    text: str
    address: str  # after any redirect, relative to the home page
    file_name: str = ""  # for a download


def answer(
    storage: Storage, visit: RequestContext, address: str, form: Form | None, file: bytes | None
) -> Answer:
    """`form` is None for a GET."""
    path, _, query = address.partition("?")
    try:
        match path.split("/"):
            case ["games", id, seat, "export"]:
                opened = _open(storage, id, seat)
                opened.view().require_leave_to_export()
                name = sheets.file_name(opened.record.name, "json")
                return Answer(200, opened.export().decode(), address, name)
            case ["games", id, seat, *rest] if rest:
                reply = _of_a_game(_open(storage, id, seat), visit, rest, query, form)
                here = f"/games/{id}/{seat}/"
            case ["editor", key, "file"]:
                name, text = editor.file(PhoneGameList(storage), key)
                return Answer(200, text, address, name)
            case ["editor", *rest]:
                reply, here = _of_the_editor(PhoneGameList(storage), visit, rest, query, form, file), "/"
                if form is not None and rest and not KEY.fullmatch(rest[-1]):
                    address = "editor/"
                if not reply.go_to:
                    return Answer(reply.status, reply.html, address)
            case parts:
                reply, here = _of_the_shelf(PhoneGameList(storage), visit, parts, query, form, file), "/"
    except NoSuchPage as missing:
        return Answer(404, problem(visit, missing.message), address)
    except Refused as refusal:
        return Answer(game.status_of(refusal), problem(visit, refusal.message), address)
    if reply.go_to:
        return answer(storage, visit, urljoin(here, reply.go_to)[1:], None, None)
    return Answer(reply.status, reply.html, "" if here == "/" and form is not None else address)


def problem(visit: RequestContext, message: str) -> str:
    return render("problem.html", visit=visit, message=message)


def _open(storage: Storage, id: str, seat: str) -> PhoneGame:
    opened = games.find(storage, id, seat)
    if opened is None or opened.record.deleted_at:
        raise NoSuchPage(_NOT_HERE)
    return opened


def _of_a_game(
    opened: PhoneGame, visit: RequestContext, rest: list[str], query: str, form: Form | None
) -> Reply:
    posted = None if form is None else forms.read(form)
    visit.hall = opened.record.hall
    match rest:
        case ["print", name]:
            return Reply(200, sheets.show(opened.view(), visit, name, back="../"))
        case ["preview"] if posted:
            return Reply(200, game.preview(opened, visit, posted))
        case [conflict.NAME]:
            return conflict.respond(opened, visit, posted)
        case [name]:
            if posted and (real := posted.dice_habit) is not None:
                visit.real_dice = opened.record.changed["real_dice"] = real
                games.remember_dice(opened.storage, real)
                opened.save()
            return game.respond(opened, visit, f"{name}?{query}", posted, redirect=False)
    raise NoSuchPage


def _of_the_editor(
    shelf: PhoneGameList,
    visit: RequestContext,
    parts: list[str],
    query: str,
    form: Form | None,
    file: bytes | None,
) -> Reply:
    match parts, form:
        case [] | [""], None:
            return editor.index(shelf, visit, just_deleted=dict(parse_qsl(query)).get("deleted"))
        case [key], None:
            return editor.show(shelf, visit, key, query)
        case ["new"], list(posted):
            return editor.begin(shelf, visit, dict(posted))
        case ["upload"], list():
            return editor.upload(shelf, visit, file)
        case [key], list(posted):
            return editor.answer(shelf, visit, key, dict(posted))
        case [key, "restore"], list():
            return editor.restore(shelf, visit, key)
    raise NoSuchPage


def _of_the_shelf(
    shelf: PhoneGameList,
    visit: RequestContext,
    parts: list[str],
    query: str,
    form: Form | None,
    file: bytes | None,
) -> Reply:
    match parts:
        case [""] | ["index.html"] | ["away"]:
            return home.show(shelf, visit, just_deleted=dict(parse_qsl(query)).get("deleted"))
        case ["scenarios", id, name]:
            return Reply(200, sheets.show(home.unplayed(shelf, id), visit, name, back=visit.root))
        case ["help"]:
            return Reply(200, render("help.html", visit=visit))
        case ["games"] if form is not None:
            return home.start(shelf, dict(form))
        case ["import"] if form is not None:
            return home.import_game(shelf, visit, file)
        case ["shelf", id, what] if form is not None:
            return home.change(shelf, visit, id, what, dict(form))
        case ["join", *_]:
            raise NoSuchPage("Joining a game needs the server, which is out of reach.")
        case ["host" | "events" | "organise", *_]:
            raise NoSuchPage("That page needs the server, which is out of reach.")
    raise NoSuchPage
