import json

import pytest

from companion.store import connections
from tests.formats.releases import RELEASES, unzipped
from tests.web.clients import Server


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads(unzipped(release / "expected.json.gz"))


@pytest.fixture
def server_of_then(release, tmp_path):
    """Today's server on the release's database."""
    (tmp_path / "then").mkdir()
    (tmp_path / "then" / connections.FILE_NAME).write_bytes(unzipped(release / f"{connections.FILE_NAME}.gz"))
    server = Server(tmp_path / "then")
    yield server
    server.stop()
