"""How a request is turned down."""

from http import HTTPStatus


class RequestRefusedError(Exception):
    """A request that is not carried out. Its problems are for whoever sent it to read."""

    def __init__(self, status: HTTPStatus, *problems: str) -> None:
        super().__init__(*problems)
        self.status = status
        self.problems = problems
