import pytest

from notes2cards.media.store import MediaStore
from notes2cards.project.files import Files
from notes2cards.project.resolver import ProjectResolver
from tests.support.browser import open_reviewer


@pytest.fixture(scope="module")
def reviewer():
    with open_reviewer() as opened:
        yield opened


@pytest.fixture
def root(tmp_path):
    (tmp_path / "notes").mkdir()
    return tmp_path / "notes"


@pytest.fixture
def new_store(root, tmp_path):
    return lambda cache="cache": MediaStore(ProjectResolver(Files(root)), tmp_path / cache)


@pytest.fixture
def store(new_store):
    return new_store()
