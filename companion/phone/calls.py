"""Answers the calls of the phone's Web Worker. Messages and replies are JSON text."""

import base64
import json
import secrets
import traceback
from pathlib import Path
from typing import Any

from companion.engine.errors import Damaged
from companion.engine.history import sizes
from companion.pages.rendering import RequestContext

from . import games, routes, sync
from .draft_folder import PhoneFolder
from .storage import NotLoaded, Storage

# The phone's bundle has this beside the package.
_LICENCES = Path(__file__).parents[2] / "licences.txt"


class Phone:
    def __init__(self, root: str, static: str, version: str, alone: bool) -> None:
        self._site = (root, static, version)
        self._alone = alone
        self._storage = Storage()

    def load(self, folder: str, names: str, texts: str) -> None:
        """Take in a folder of storage. Its names and texts are each joined by line breaks.

        Compact JSON holds no line break, and one string crosses into Python far quicker than a list.
        """
        found = zip(names.split("\n"), texts.split("\n"), strict=True) if names else ()
        self._storage.load(folder, dict(found))

    def forget(self) -> None:
        """Drop what was loaded, because a write has failed or another tab has written."""
        self._storage.forget()

    def call(self, message: str) -> str:
        """Return a call's result with the writes to commit, or name a folder to `load` before a retry."""
        storage, asked = self._storage, json.loads(message)
        folder = PhoneFolder(storage)
        methods: dict[str, Any] = {
            "look": lambda: None,
            "page": self._page,
            "outgoing": self._outgoing,
            "news": self._news,
            "scenarios_outgoing": lambda: games.dump(folder.outgoing()),
            "scenarios_news": lambda text: folder.incoming(json.loads(text)),
        }
        try:
            storage.read(games.GAMES)
            result = methods[asked.pop("call")](**asked)
            statuses = {game.id: self._sync_status(game) for game in games.every(storage)}
            waiting = folder.waiting()
        except NotLoaded as lacking:
            storage.roll_back()
            return games.dump({"load": lacking.folder})
        except Damaged as refusal:
            storage.roll_back()
            return games.dump({"error": refusal.message})
        except Exception:
            traceback.print_exc()
            storage.forget()
            return games.dump({"error": "Something went wrong in Companion. Nothing was changed."})
        return games.dump(
            {"result": result, "games": statuses, "scenarios": waiting, "writes": storage.hand_over()}
        )

    def _page(
        self, address: str, form: routes.Form | None = None, file: str | None = None, curtain: str = ""
    ) -> dict[str, Any]:
        real = games.real_dice(self._storage)
        context = RequestContext(
            *self._site, "", secrets.token_hex(8), real, on_phone=True, alone=self._alone, curtain=curtain
        )
        context.licences = lambda: _LICENCES.read_text(encoding="utf-8")
        content = None if file is None else base64.b64decode(file)
        return vars(routes.answer(self._storage, context, address, form, content)) | {
            "curtain": context.curtain
        }

    def _outgoing(self, id: str) -> str:
        return sizes.as_json(sync.outgoing(games.find(self._storage, id))).decode()

    def _news(self, id: str, seat: str, text: str) -> None:
        sync.incoming(self._storage, id, seat, json.loads(text))

    def _sync_status(self, game: games.PhoneGame) -> dict[str, Any]:
        record = game.record
        return {
            "name": record.name,
            "seats": record.seats,
            "rev": record.length - 1,
            "has": record.position,
            "waiting": record.length - record.sent,
            "ahead": record.is_ahead,
            "lacksPictures": 0 if record.deleted_at else len(record.lacks),
            "parted": bool(record.theirs),
            "toRedo": len(record.to_redo),
        }
