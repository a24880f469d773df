"""A club's folder is installed for a whole process, so these tests start processes of their own."""

from tests.cli.conftest import companion, python, start

__all__ = ["companion", "python", "start"]
