"""The commands `companion backup` and `companion restore`."""

import argparse
import sys

from .arguments import Commands, absolute_path, add_command, add_data_folder, database_url

_PARTIAL = (
    "The database is damaged, and this backup holds what could still be read. Restore it to mend the "
    "database, and keep the earlier backups for any game that it lacks."
)
_NO_KEY = (
    "There is no secret key in {}, so after a restore every phone would have to join again. "
    "Give the same --data as the server has."
)


def add_to(commands: Commands) -> None:
    backup = add_command(commands, "backup", "write everything that a server keeps to one file", _backup)
    backup.add_argument(
        "file",
        metavar="FILE",
        type=absolute_path,
        nargs="?",
        help="a new file, or a folder to put one in (default: backups, in the data folder)",
    )
    add_data_folder(backup)
    restore = add_command(commands, "restore", "put a backup in the place of what a server keeps", _restore)
    restore.add_argument("file", metavar="FILE", type=absolute_path, help="the backup")
    add_data_folder(restore)


def _backup(options: argparse.Namespace) -> int:
    from companion.store import StoreError, connections, data_folder
    from companion.store.backup import backups

    target = backups.new_name(options.data, backups.MANUAL)
    if options.file:
        target = options.file / target.name if options.file.is_dir() else options.file
    try:
        url = connections.locate(options.data, database_url())
        if target.exists():
            raise StoreError(f"{target} is there already, and was left alone. Give another name.")
        try:
            if backups.is_empty(url):
                raise StoreError(
                    f"There is nothing to back up in {connections.name_of(url)}. "
                    "Give the same --data and DATABASE_URL as the server has."
                )
            backups.write(url, options.data, target)
        except StoreError as error:
            if not backups.is_damage(error):
                raise
            backups.write_salvaged(url, options.data, target)
            print(_PARTIAL, file=sys.stderr)
    except StoreError as error:
        print(error, file=sys.stderr)
        return 1
    if not (options.data / data_folder.KEY_FILE).exists():
        print(_NO_KEY.format(options.data), file=sys.stderr)
    print(f"Backed up to {target}")
    return 0


def _restore(options: argparse.Namespace) -> int:
    from companion.store import StoreError, connections
    from companion.store.backup import backups

    try:
        url = connections.locate(options.data, database_url())
        kept = backups.restore(options.file, url, options.data)
    except StoreError as error:
        print(error, file=sys.stderr)
        return 1
    print(f"Restored {options.file} to {connections.name_of(url)}")
    if kept:
        print(f"What it replaced is kept as {kept}")
    return 0
