"""The page on which a scenario is edited as its text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion import scenario_files
from companion.editor import drafts
from companion.editor.drafts import ScenarioDraft
from companion.engine.errors import Refused, require

from . import editor, home, key_list
from .messages import NoSuchPage, PageRequest, Reply, redirect
from .rendering import render

MOST_NUMBERED_LINES = 5000


@dataclass
class _Outcome:
    """The result of the last tap, for the page to show."""

    said: str = ""
    error: str = ""
    played: bool = False  # the check includes playing the scenario at random
    set_aside: ScenarioDraft | None = None  # a copy, made because the text was also changed elsewhere
    edition: str | None = None  # if the text was not saved, the edition that it was made from


def show(request: PageRequest, key: str) -> Reply:
    return _page(request, editor.find(request.game_list, key), _Outcome())


def answer(request: PageRequest, key: str) -> Reply:
    """Save the posted text, and then do what the tapped button asks for."""
    game_list, form = request.game_list, request.fields
    if not drafts.KEY.fullmatch(key) or "text" not in form:
        raise NoSuchPage
    do, edition, outcome = form.get("do", "check"), form.get("edition", ""), _Outcome()
    try:
        require(request.context.may_create, editor.LOCKED)
        own, outcome.set_aside = game_list.scenarios.save(key, form["text"], edition)
    except Refused as refusal:
        outcome.error, outcome.edition = f"Not saved. {refusal.message}", edition
        unsaved = ScenarioDraft(key, drafts.as_typed(form["text"]), game_list.scenarios.now())
        return _page(request, unsaved, outcome)

    if do == "delete":
        return editor.delete(game_list, own)
    if do == "download":
        return redirect(f"/editor/{key}/file")
    if do == "forms" and not outcome.set_aside:
        return redirect(f"/editor/{key}")
    if do == "try" and not outcome.set_aside:
        if game := editor.try_out(game_list, own):
            return game
        outcome.said = "Saved as a draft. It can be tried once its problems are mended."
    else:
        outcome.played = True
    return _page(request, own, outcome)


def _page(request: PageRequest, own: ScenarioDraft, outcome: _Outcome) -> Reply:
    saved = outcome.edition is None
    checked = home.checker(request.game_list).check(own, play=outcome.played) if saved else None
    problems: Sequence[scenario_files.Problem] = checked.problems if checked else ()
    lines = own.text.split("\n")
    html = render(
        "editor/text.html",
        context=request.context,
        own=own,
        outcome=replace(outcome, edition=own.edition) if saved else outcome,
        saved=saved,
        played=bool(checked and checked.played),
        summary=checked.summary if checked else "",
        problems=sorted(problems, key=lambda each: each.line or 0),
        lines=lines if len(lines) <= MOST_NUMBERED_LINES else [],
        key_list=key_list.html(),
        file_name=editor.file_name(own),
    )
    return Reply(editor.refusal_status(request) if outcome.error else 200, html)
