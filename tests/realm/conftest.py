import pytest

from tests.realm.board import Board


@pytest.fixture
def b():
    return Board()
