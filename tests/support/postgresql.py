"""A throwaway PostgreSQL cluster, with its own folder and socket, and no TCP port."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg

PASSWORD = "open-sesame"


def programs():
    """Return the folder of PostgreSQL's programs, which Debian keeps off the path."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    assert found, "PostgreSQL is not installed: there is no initdb."
    return Path(found).resolve().parent


class Cluster:
    def __enter__(self):
        # A socket's path has at most 100 characters, which rules out pytest's own folders.
        self.folder = Path(tempfile.mkdtemp(prefix="companion-pg-"))
        self.url = f"postgres://club:{PASSWORD}@/postgres?host={self.folder}&port=5432"
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.name == "posix" and os.getuid() == 0 else None
        (self.folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self.folder, self._user)
            shutil.chown(self.folder / "password", self._user)
        self._run("initdb", "-Uclub", "-Amd5", "--pwfile=password", "-EUTF8", "--no-locale", "--no-sync")
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = ''\nunix_socket_directories = '{self.folder}'\n")
            settings.write("port = 5432\nfsync = off\n")
        self.start()
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            shutil.rmtree(self.folder)

    def start(self):
        # Starting the server through pg_ctl would leave it running if the tests were killed.
        with (self.folder / "log").open("a") as log:
            command = [programs() / "postgres", "-D", "data"]
            self._process = subprocess.Popen(command, cwd=self.folder, user=self._user, stderr=log)
        while self._process.poll() is None:
            with suppress(psycopg.OperationalError):
                return psycopg.connect(self.url).close()
            time.sleep(0.05)
        raise AssertionError((self.folder / "log").read_text())

    def stop(self):
        self._run("pg_ctl", "stop", "--no-wait", "--mode=fast")
        self._process.wait()

    def emptied(self):
        with psycopg.connect(self.url) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return self.url

    def _run(self, program, *arguments):
        command = [programs() / program, *arguments, "-D", "data"]
        done = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
