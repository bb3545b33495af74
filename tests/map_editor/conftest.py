"""The fixtures that the map editor's tests share."""

import pytest

from tests.map_editor.cartographer import Cartographer


@pytest.fixture
def master(qtbot):
    """A master at the first screen, who can use the map editor."""
    master = Cartographer()
    yield master
    master.close()
