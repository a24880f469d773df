"""The database's tables for games and seats. Changing one takes a migration in `migrations/versions`."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import DateTime, Dialect, ForeignKey, Index, String, Text, UniqueConstraint, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class _TimeAsText(sqlite.DATETIME):
    """A time that reads as the present if it is damaged, so that it fails no list that its row is in."""

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], datetime | None]:
        def read(text: Any) -> datetime | None:
            try:
                return None if text is None else datetime.fromisoformat(text).replace(tzinfo=None)
            except (TypeError, ValueError):
                return datetime.now(UTC).replace(tzinfo=None)

        return read


class Model(DeclarativeBase):
    pass


Model.registry.update_type_annotation_map({datetime: DateTime().with_variant(_TimeAsText, "sqlite")})
db = SQLAlchemy(model_class=Model)


class ScenarioCopy(Model):
    """Scenario data as games began with it. Games that began with the same data share a row."""

    __tablename__ = "scenario_copies"
    digest: Mapped[str] = mapped_column(String(64), primary_key=True)
    data: Mapped[str] = mapped_column(Text)


class Game(Model):
    __tablename__ = "games"
    id: Mapped[str] = mapped_column(String(16), primary_key=True)
    name: Mapped[str] = mapped_column(Text)
    # The version of its head, its rows and its scenario's copy: see `engine/history/migrations.py`.
    version: Mapped[int] = mapped_column(server_default="1")
    scenario: Mapped[str] = mapped_column(ForeignKey("scenario_copies.digest"))
    seed: Mapped[str | None] = mapped_column(Text)  # kept apart so that a damaged head can be rebuilt
    rev: Mapped[int]
    played_at: Mapped[datetime]
    deleted_at: Mapped[datetime | None]
    head: Mapped[bytes]  # compressed JSON


class HistoryRow(Model):
    __tablename__ = "history"
    __table_args__ = (
        UniqueConstraint("game_id", "key", name="history_key"),
        Index(
            "history_reversals",
            "game_id",
            "about",
            sqlite_where=text("about IS NOT NULL"),
            postgresql_where=text("about IS NOT NULL"),
        ),
    )
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    rev: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    key: Mapped[str | None] = mapped_column(Text)
    action: Mapped[str] = mapped_column(Text)
    about: Mapped[int | None]
    body: Mapped[str] = mapped_column(Text)  # the whole row, as JSON


class Seat(Model):
    __tablename__ = "seats"
    token: Mapped[str] = mapped_column(String(64), primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    seat: Mapped[str] = mapped_column(String(40))
    code: Mapped[str] = mapped_column(String(16), index=True, unique=True)


class Holding(Model):
    """A seat that a browser holds. One cookie names the browser, however many seats it holds."""

    __tablename__ = "holdings"
    browser: Mapped[str] = mapped_column(String(64), primary_key=True)
    token: Mapped[str] = mapped_column(
        ForeignKey("seats.token", ondelete="CASCADE", onupdate="CASCADE"), primary_key=True, index=True
    )
    owner: Mapped[bool]  # this browser started the game, which counts where there is no referee
