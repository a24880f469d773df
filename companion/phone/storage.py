"""The phone's storage: texts by folder and name, which the worker keeps in IndexedDB.

Python cannot wait for IndexedDB. So a call that lacks something raises `NotLoaded` and is run
again, and what it writes is handed over at its end, to be committed before anything is shown.
"""


class NotLoaded(BaseException):
    """A folder must be loaded first. This is no Exception, so that no handler takes it for a fault."""

    def __init__(self, folder: str) -> None:
        self.folder = folder


class Storage:
    def __init__(self) -> None:
        self._folders: dict[str, dict[str, str]] = {}
        self._before: dict[tuple[str, str], str | None] = {}  # the old texts of what this call has written

    def load(self, folder: str, texts: dict[str, str]) -> None:
        self._folders[folder] = texts

    def read(self, folder: str) -> dict[str, str]:
        if folder not in self._folders:
            raise NotLoaded(folder)
        return self._folders[folder]

    def write(self, folder: str, name: str, text: str | None) -> None:
        """Store a text, or delete it if it is None."""
        texts = self.read(folder)
        if texts.get(name) != text:
            self._before.setdefault((folder, name), texts.get(name))
            if text is None:
                del texts[name]
            else:
                texts[name] = text

    def hand_over(self) -> dict[str, str | None]:
        """Return what this call has written, for the worker to commit."""
        written, self._before = self._before, {}
        return {f"{folder}/{name}": self._folders[folder].get(name) for folder, name in written}

    def roll_back(self) -> None:
        for (folder, name), text in list(self._before.items()):
            self.write(folder, name, text)
        self._before = {}

    def forget(self) -> None:
        self._folders, self._before = {}, {}
