import pytest

from tests.realm.board import Board


@pytest.fixture
def board():
    return Board()
