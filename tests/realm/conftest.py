import pytest

from tests.realm.board import Board


@pytest.fixture
def board():
    return Board()


@pytest.fixture
def b(board):
    """The board, under a shorter name."""
    return board
