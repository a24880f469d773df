"""Renders the page of a game on which the part of a draft that is being edited would be seen."""

import traceback
from dataclasses import replace

from companion.editor.builder import preview
from companion.engine import smoke_check
from companion.scenario_files.problems import KeyPath

from ..page import PLAY, Page
from .opened import OpenDraft


def html(opened: OpenDraft, subject: KeyPath) -> str:
    """Return the whole page, or "" if the draft cannot be played that far."""
    # With nothing of this request in it, the page is the same until the draft changes it.
    context = replace(opened.request.context, csrf="", nonce="", invites=None, is_preview=True)
    data, checked = opened.document.shared_data, opened.checked

    def render() -> str:
        try:
            if not (scenario := checked.to_try()):
                return ""
            scene = preview.scene_of(subject, data, scenario)
            view = smoke_check.as_referee(scenario, preview.head_at(scenario, scene.step, scene.turn))
            page = Page(view, context, scene.page, scene.page, scene.page)
            return page.render(scene.page or "play", **({"pass_to": None} if scene.page == PLAY else {}))
        except Exception:
            # A draft can pass the checks and still break its Python rules. Its forms must stay open.
            traceback.print_exc()
            return ""

    shown: str = opened.request.game_list.run(render)
    return shown
