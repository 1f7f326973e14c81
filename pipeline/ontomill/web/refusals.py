"""A request that is not answered, with the HTTP status that says why."""

from http import HTTPStatus

from ontomill.model.errors import InputError, OntomillError


class Refusal(OntomillError):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = message

    def __str__(self) -> str:
        return self.message


def status_of(error: Exception) -> HTTPStatus:
    if isinstance(error, Refusal):
        return error.status
    return HTTPStatus.BAD_REQUEST if isinstance(error, InputError) else HTTPStatus.INTERNAL_SERVER_ERROR
