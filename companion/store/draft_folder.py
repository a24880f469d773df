"""Stores the scenarios that users write in the editor."""

from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Mapped, mapped_column

from companion.editor.drafts import ScenarioDraft

from .column_types import LongText, ShortText
from .models import Model, db


class OwnScenario(Model):
    """The row of one scenario draft. Changing this table takes a migration in `migrations/versions`."""

    __tablename__ = "own_scenarios"
    browser: Mapped[str] = mapped_column(ShortText(64), primary_key=True)
    key: Mapped[str] = mapped_column(ShortText(16), primary_key=True)
    text: Mapped[str] = mapped_column(LongText)
    made_at: Mapped[datetime]
    deleted_at: Mapped[datetime | None]
    undo: Mapped[str] = mapped_column(LongText, server_default="")


class StoredFolder:
    """One browser's scenario drafts. No query here reaches another browser's."""

    def __init__(self, browser: str) -> None:
        self._browser = browser

    def read(self) -> list[ScenarioDraft]:
        query = select(
            OwnScenario.key, OwnScenario.text, OwnScenario.made_at, OwnScenario.deleted_at, OwnScenario.undo
        )
        return [
            ScenarioDraft(*row)
            for row in db.session.execute(query.where(OwnScenario.browser == self._browser))
        ]

    def write(self, own: ScenarioDraft) -> None:
        db.session.merge(
            OwnScenario(
                browser=self._browser,
                key=own.key,
                text=own.text,
                made_at=own.made_at,
                deleted_at=own.deleted_at,
                undo=own.undo,
            )
        )
        db.session.commit()

    def erase(self, key: str) -> None:
        db.session.execute(
            delete(OwnScenario).where(OwnScenario.browser == self._browser, OwnScenario.key == key)
        )
        db.session.commit()
