import shutil

import pytest

from tests.walk import sample_files


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    sample_files.lay_out(folder)
    return folder


@pytest.fixture
def folder(samples, tmp_path):
    """A folder for one walk, with its own copy of the sample files."""
    shutil.copytree(samples, tmp_path / "files")
    return tmp_path
