"""Options and fixtures for all tests: a server in this process, and the database that it runs on."""

import gc
import os
import shutil

import pytest
from werkzeug.routing import Rule

from tests.support.postgresql import Cluster
from tests.web.clients import Server

# No test may reach a database that it did not make.
os.environ.pop("DATABASE_URL", None)

# With --postgresql, these run on each database. Any other test can too, with the mark `both_databases`.
ON_BOTH_DATABASES = (
    "tests/store/",
    *(
        f"tests/web/api/test_{name}.py"
        for name in ("actions", "bad_requests", "commanders", "games", "log", "saved_games")
    ),
    *(f"tests/web/test_{name}.py" for name in ("home", "host", "joining")),
)

# Measuring coverage more than doubles the time that Python takes, and these are the longest tests.
WITHOUT_COVERAGE = ("tests/browser/", "tests/fuzz/", "tests/scenarios/test_random_player.py")


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="also test on a throwaway PostgreSQL cluster")
    parser.addoption("--fuzz", type=int, default=1, metavar="N", help="fuzz N times as long")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: with --postgresql, runs on each database")
    config.addinivalue_line("markers", "sqlite_only: is about the SQLite file itself")


def pytest_collection_finish():
    # As in the real server: collections become rare, and leave out the libraries and the tests themselves.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(WITHOUT_COVERAGE):
            item.add_marker(pytest.mark.no_cover)


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    wanted = test.nodeid.startswith(ON_BOTH_DATABASES) or test.get_closest_marker("both_databases")
    possible = metafunc.config.option.postgresql and "database_url" in metafunc.fixturenames
    if wanted and possible and not test.get_closest_marker("sqlite_only"):
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="session", autouse=True)
def _url_builders_compiled_on_use():
    """Put off compiling each route's `url_for`, which is most of the cost of making an app."""
    compile_builder = getattr(Rule, "_compile_builder", None)  # If Werkzeug drops it, only time is lost.

    def put_off(rule, *how):
        return lambda *values, **named: compile_builder(rule, *how)(*values, **named)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", put_off, raising=False)
        yield


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Return an SQLite file with today's tables, so that each test need not run the migrations."""
    server = Server(tmp_path_factory.mktemp("empty"))
    server.stop()
    return server.file


@pytest.fixture(scope="session")
def cluster(request):
    if not request.config.option.postgresql:
        pytest.skip("needs --postgresql, which scripts/test gives")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def database_url(request):
    on_postgresql = getattr(request, "param", None) == "postgresql"
    return request.getfixturevalue("cluster").emptied() if on_postgresql else None


@pytest.fixture
def server(tmp_path, database_url, empty_database):
    if not database_url:
        (tmp_path / "data").mkdir(mode=0o700)
        shutil.copy(empty_database, tmp_path / "data")
    server = Server(tmp_path / "data", database_url=database_url)
    yield server
    server.stop()
