import pytest

from tests.editor.writing import RAID, Writer


@pytest.fixture
def writer(server):
    """Return a writer who has one scenario open in the editor."""
    writer = Writer(server)
    writer.upload(RAID)
    return writer
