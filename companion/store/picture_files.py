"""Stores the files of games' pictures. Games with the same picture, such as an event's tables, share it."""

from collections.abc import Iterable, Mapping

from sqlalchemy import delete, insert, select, update

from companion.engine import pictures

from .models import GamePicture, PictureFile, db


def ids_of(game_id: str) -> set[str]:
    return set(db.session.scalars(select(GamePicture.picture_id).where(GamePicture.game_id == game_id)))


def read(game_id: str, id: str) -> bytes | None:
    """Return the file of one of a game's pictures, or None if the game lacks it or it is damaged."""
    if not pictures.ID.fullmatch(id):
        return None
    its = (GamePicture.game_id == game_id) & (GamePicture.picture_id == id)
    file = db.session.scalar(select(PictureFile.file).join(GamePicture).where(its))
    return file if isinstance(file, bytes) and pictures.id_of(file) == id else None


def keep(game_id: str, files: Mapping[str, bytes]) -> None:
    """Add pictures to a game. Sending one again mends a file that was damaged. The caller commits."""
    for id, file in files.items():
        stored = db.session.execute(select(PictureFile.file).where(PictureFile.id == id)).first()
        if stored is None:
            db.session.execute(insert(PictureFile).values(id=id, file=file))
        elif stored.file != file:
            db.session.execute(update(PictureFile).where(PictureFile.id == id).values(file=file))
    share(game_id, files)


def share(game_id: str, ids: Iterable[str]) -> None:
    """Add to a game those of these pictures that are stored already. The caller commits."""
    if wanted := set(ids):
        stored = db.session.scalars(select(PictureFile.id).where(PictureFile.id.in_(wanted)))
        for id in set(stored) - ids_of(game_id):
            db.session.execute(insert(GamePicture).values(game_id=game_id, picture_id=id))


def erase_unused() -> None:
    """Erase the files that no game has any longer. The caller commits."""
    db.session.execute(delete(PictureFile).where(PictureFile.id.not_in(select(GamePicture.picture_id))))
