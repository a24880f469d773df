import pytest

from tests.editor.writing import RAID, Writer


@pytest.fixture
def writer(server):
    """On the editor's page, with one scenario."""
    writer = Writer(server)
    writer.upload(RAID)
    return writer
