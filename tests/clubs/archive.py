"""Release 0.1.0's five scenario folders, which stand for the Python rules that clubs have written.

The archive was made once, with `git archive --format=zip 3133248:scenarios` and the five folders' names.
It is never made again: a club's copy does not change when ours does.
"""

from pathlib import Path
from zipfile import ZipFile

ARCHIVE = Path(__file__).with_name("scenarios-0.1.0.zip")
IDS = ["airborne", "bridgehead", "causeway", "commando_raid", "france_1940"]


def texts(suffix):
    """Return the text of each file in the archive whose name ends in `suffix`."""
    with ZipFile(ARCHIVE) as archive:
        return [archive.read(name).decode() for name in archive.namelist() if name.endswith(suffix)]


def unpack_as_a_club(folder):
    """Unpack the scenarios into `folder`, each under the id `club_<id>`."""
    with ZipFile(ARCHIVE) as archive:
        archive.extractall(folder)
    for id in IDS:
        file = (folder / id).rename(folder / f"club_{id}") / "scenario.toml"
        text = file.read_text(encoding="utf-8")
        file.write_text(text.replace(f'= "{id}"', f'= "club_{id}"'), encoding="utf-8")
