import pytest

from tests.web.clients import API, Server


@pytest.fixture(scope="package")
def post(tmp_path_factory):
    """Return a function that posts a text to one of the API's routes for reading."""
    server = Server(tmp_path_factory.mktemp("data"))
    yield lambda kind, text: server.client.post(f"{API}/read/{kind}", json={"text": text})
    server.stop()
