"""Stores the scenarios that users write in the editor. Changing a table here takes a migration.

Each browser has rows of its own. Where several edit one draft, their rows have the same `share`, and a change
is written to all of them at once. So a browser that is shut out is left with the text as it was.
"""

from datetime import datetime

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Mapped, mapped_column

from companion.editor.drafts import Drafts, ScenarioDraft

from .column_types import LongText, ShortText
from .games import utc_now
from .models import Model, db


class OwnScenario(Model):
    """One browser's row of a scenario draft."""

    __tablename__ = "own_scenarios"
    browser: Mapped[str] = mapped_column(ShortText(64), primary_key=True)
    key: Mapped[str] = mapped_column(ShortText(16), primary_key=True)
    text: Mapped[str] = mapped_column(LongText)
    made_at: Mapped[datetime]
    deleted_at: Mapped[datetime | None]
    undo: Mapped[str] = mapped_column(LongText, server_default="")
    # This is no foreign key, so that salvaging a damaged database keeps a draft whose share is lost.
    share: Mapped[str | None] = mapped_column(ShortText(16), index=True)
    # Once the browser has left the share or been shut out, this is the edition that it was left with.
    parted_at_edition: Mapped[str | None] = mapped_column(ShortText(16))

    @property
    def draft(self) -> ScenarioDraft:
        return ScenarioDraft(self.key, self.text, self.made_at, self.deleted_at, self.undo)

    @property
    def live_share(self) -> str | None:
        """The share whose changes this row follows, if there is one."""
        return None if self.parted_at_edition else self.share


class Share(Model):
    """A draft that has been shared, with the codes of its two links."""

    __tablename__ = "shares"
    id: Mapped[str] = mapped_column(ShortText(16), primary_key=True)
    play_code: Mapped[str | None] = mapped_column(ShortText(16), index=True, unique=True)
    edit_code: Mapped[str | None] = mapped_column(ShortText(16), index=True, unique=True)
    # The shares of the scenarios and rulebooks that its links include, separated by spaces.
    bases: Mapped[str] = mapped_column(LongText, default="")


def in_share(share: str) -> ColumnElement[bool]:
    """Return the condition for the rows that follow a share's changes."""
    return (OwnScenario.share == share) & OwnScenario.parted_at_edition.is_(None)


def rows_in(share: str) -> list[OwnScenario]:
    return list(db.session.scalars(select(OwnScenario).where(in_share(share))))


def drafts_of(browser: str) -> Drafts:
    return Drafts(StoredFolder(browser), utc_now)


class StoredFolder:
    """One browser's scenario drafts. It reads no other browser's, and writes only to those that it shares."""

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
        shared = {"text": own.text, "deleted_at": own.deleted_at, "undo": own.undo}
        row = db.session.merge(OwnScenario(browser=self._browser, key=own.key, made_at=own.made_at, **shared))
        if row.live_share:
            db.session.execute(update(OwnScenario).where(in_share(row.live_share)).values(shared))
        db.session.commit()

    def erase(self, key: str) -> None:
        if (row := db.session.get(OwnScenario, (self._browser, key))) is None:
            return
        db.session.delete(row)
        if row.share and not rows_in(row.share):
            db.session.execute(delete(Share).where(Share.id == row.share))
        db.session.commit()
