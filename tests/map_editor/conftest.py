"""The fixtures that the map editor's tests share."""

import pytest

from tests.map_editor.picture_importer import PictureImporter


@pytest.fixture
def master(qtbot):
    """A master at the first screen, who can draw maps and import pictures."""
    master = PictureImporter()
    yield master
    master.close()
