import os
from pathlib import Path

import pytest
from hypothesis import settings

import genonym
from genonym.reference.build import build_reference
from tests.support import gene_files
from tests.support.fake_ncbi import fake_ncbi
from tests.support.servers import new_database, postgres_url, redis_url

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    """Keeps the user's settings and models out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("GENONYM_")]:
            patch.delenv(name)
        patch.setenv("GENONYM_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("COLUMNS", "200")
        yield


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the corpora in ../shared, which are not part of the repository")
    return folder


@pytest.fixture(scope="session")
def annotator(_own_environment):
    return genonym.load()


@pytest.fixture(scope="session")
def small_home(tmp_path_factory):
    """A home whose reference is built from the small gene files."""
    home = tmp_path_factory.mktemp("small")
    build_reference([gene_files.write_all(home / "files")], home / "reference.npz")
    return home


@pytest.fixture(scope="session")
def postgres():
    with postgres_url() as url:
        yield url


@pytest.fixture(scope="session")
def redis():
    with redis_url() as url:
        yield url


@pytest.fixture
def ncbi():
    with fake_ncbi() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """The location of an empty database of each kind."""
    return new_database(request, tmp_path)
