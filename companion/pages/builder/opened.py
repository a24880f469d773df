"""A draft that is open in the builder, with what every one of the builder's pages needs of it."""

from functools import cached_property, lru_cache
from typing import Any

from companion.editor.builder import problems
from companion.editor.builder.names import Names
from companion.editor.document import Document
from companion.editor.draft_checks import Checked, Runner
from companion.editor.drafts import ScenarioDraft
from companion.editor.undoing import Direction
from companion.engine.errors import Refused, require

from .. import editor, home
from ..messages import PageRequest, Reply
from ..rendering import render


class OpenDraft:
    def __init__(self, request: PageRequest, key: str) -> None:
        self.request = request
        self.draft: ScenarioDraft = editor.find(request.game_list, key)
        self.checker = home.checker(request.game_list)
        self.address = f"/editor/{key}"

    @cached_property
    def document(self) -> Document:
        """The draft's data. Raises Refused if its text cannot be read."""
        return self.checker.document(self.draft)

    @cached_property
    def names(self) -> Names:
        return _names(self.document, self.request.game_list.run)

    @cached_property
    def checked(self) -> Checked:
        return self.checker.check(self.draft)

    @cached_property
    def problems(self) -> list[problems.Placed]:
        return problems.placed(self.checked.problems, self.document, self.names)

    @property
    def is_outdated(self) -> bool:
        """Whether the posted page was drawn before the draft's last change."""
        return self.request.fields.get("edition") != self.draft.edition

    def undo_or_redo(self, direction: Direction) -> None:
        """Reverse the last change, if it is the one that the page named. Raises Refused."""
        require(self.request.context.may_create, editor.LOCKED)
        require(
            not self.is_outdated,
            f"The scenario has changed since this page was drawn. Look, then {direction}.",
        )
        self.request.game_list.scenarios.step(self.draft, direction)

    def page(self, template: str, refusal: Refused | None = None, **variables: Any) -> Reply:
        context, error = self.request.context, refusal.message if refusal else ""
        html = render(f"builder/{template}.html", context=context, own=self.draft, error=error, **variables)
        return Reply(editor.refusal_status(self.request) if refusal else 200, html)


@lru_cache(maxsize=8)
def _names(document: Document, run: Runner) -> Names:
    names: Names = run(lambda: Names(document))
    return names
