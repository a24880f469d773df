"""The API's routes for a program's own scenarios. `openapi.py` describes them.

Such a scenario is a draft with both links. Its id is the code to play it, and its token the code to edit it.
"""

import secrets
from collections.abc import Sequence

from flask import Blueprint, Response, abort, jsonify

from companion import scenario_files
from companion.editor import drafts
from companion.editor.draft_checks import Checked, Checker
from companion.editor.drafts import ScenarioDraft
from companion.engine.errors import require
from companion.store import games, worker_thread
from companion.store.draft_folder import StoredFolder, drafts_of, rows_in
from companion.store.sharing import links

from .. import host, wrong_guesses
from ..request_body import bearer, raw_body
from ..sharing import shared_page

routes = Blueprint("scenario_api", __name__, url_prefix="/api/v1/scenarios")

# Each upload belongs to a browser that does not exist. No real browser's id holds a space.
_PROGRAM = "program "


def playable(id: str | None, field: str) -> Checked | None:
    """Return the shared scenario or rulebook with this id, or None. Raises Refused if it has problems."""
    if (link := links.find(id, "play") if id else None) is None:
        return None
    checked = shared_page.checked(link, play=True)
    require(
        not checked.problems, f"“{link.draft.title}” has problems. Its author must mend them first.", field
    )
    return checked


@routes.post("")
@wrong_guesses.limited
def create() -> tuple[Response, int]:
    host.require_key("Saving a scenario")
    text, holder = _checked_text(()), _PROGRAM + secrets.token_hex(12)
    key = drafts_of(holder).add(text).key
    return jsonify(id=links.issue(holder, key, "play"), token=links.issue(holder, key, "edit")), 201


@routes.get("/<id>")
def read(id: str) -> Response:
    return Response(_open(id).draft.text, content_type="application/toml; charset=utf-8")


@routes.put("/<id>")
def replace(id: str) -> Response:
    text = _checked_text([*_open(id).bases.values()])
    link = _open(id)  # It may have been edited, deleted or withdrawn during the check.
    drafts_of(link.browser).save(link.draft.key, text, link.draft.edition, label="the upload")
    return jsonify(id=id, token=link.code)


@routes.delete("/<id>")
def delete(id: str) -> Response:
    link = _open(id)
    drafts_of(link.browser).set_deleted(link.draft, True)
    # A browser that edits it can bring it back, but a program cannot, so its row would never be erased.
    for holder, key in [(row.browser, row.key) for row in rows_in(link.share)]:
        if holder.startswith(_PROGRAM):
            StoredFolder(holder).erase(key)
    return Response(status=204)


def _open(id: str) -> links.Link:
    """Return the edit link that the request's token is the code of, if it is this scenario's."""
    if (token := bearer()) is None:
        abort(401, "Send the scenario's token, as “Authorization: Bearer TOKEN”.")
    wanted = links.find(id, "play") or abort(404, "There is no such scenario.")
    link = links.find(token, "edit")
    return link if link and link.share == wanted.share else abort(401, "That token is not this scenario's.")


def _checked_text(bases: Sequence[ScenarioDraft]) -> str:
    """Return the request's text once it has passed the checks and random play. Raises BadScenario."""
    draft = ScenarioDraft("", drafts.as_typed(scenario_files.decode(raw_body())), games.utc_now())
    if problems := Checker([*bases, draft], worker_thread.run).check(draft, play=True).problems:
        raise scenario_files.BadScenario(problems)
    return draft.text
