"""The database's tables for games and seats. Changing one takes a migration in `migrations/versions`."""

from datetime import datetime

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from .column_types import TIME, LongText, ShortText, WholeNumber


class Model(DeclarativeBase):
    pass


Model.registry.update_type_annotation_map({datetime: TIME, int: WholeNumber()})
db = SQLAlchemy(model_class=Model)


class ScenarioCopy(Model):
    """Scenario data as games began with it. Games that began with the same data share a row."""

    __tablename__ = "scenario_copies"
    digest: Mapped[str] = mapped_column(ShortText(64), primary_key=True)
    data: Mapped[str] = mapped_column(LongText)


class Game(Model):
    __tablename__ = "games"
    id: Mapped[str] = mapped_column(ShortText(16), primary_key=True)
    name: Mapped[str] = mapped_column(LongText)
    # The version of its head, its rows and its scenario's copy: see `engine/history/migrations.py`.
    version: Mapped[int] = mapped_column(server_default="1")
    scenario: Mapped[str] = mapped_column(ForeignKey("scenario_copies.digest"))
    seed: Mapped[str | None] = mapped_column(LongText)  # kept apart so that a damaged head can be rebuilt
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
    key: Mapped[str | None] = mapped_column(LongText)
    action: Mapped[str] = mapped_column(LongText)
    about: Mapped[int | None]
    body: Mapped[str] = mapped_column(LongText)  # the whole row, as JSON


class PictureFile(Model):
    __tablename__ = "pictures"
    id: Mapped[str] = mapped_column(ShortText(32), primary_key=True)  # the hash of the file
    file: Mapped[bytes]  # a JPEG


class GamePicture(Model):
    """A picture that a game's history names."""

    __tablename__ = "game_pictures"
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    picture_id: Mapped[str] = mapped_column(ForeignKey("pictures.id"), primary_key=True, index=True)


class Seat(Model):
    __tablename__ = "seats"
    token: Mapped[str] = mapped_column(ShortText(64), primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    seat: Mapped[str] = mapped_column(ShortText(40))
    code: Mapped[str] = mapped_column(ShortText(16), index=True, unique=True)


class ReportLink(Model):
    """The read-only link to a finished game's report."""

    __tablename__ = "report_links"
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    code: Mapped[str] = mapped_column(ShortText(64), index=True, unique=True)
    rev: Mapped[int | None]  # the game's revision when it was last published, or None after a restore


class Holding(Model):
    """A seat that a browser holds. One cookie names the browser, however many seats it holds."""

    __tablename__ = "holdings"
    browser: Mapped[str] = mapped_column(ShortText(64), primary_key=True)
    token: Mapped[str] = mapped_column(
        ForeignKey("seats.token", ondelete="CASCADE", onupdate="CASCADE"), primary_key=True, index=True
    )
    owner: Mapped[bool]  # this browser started the game, which counts where there is no referee
