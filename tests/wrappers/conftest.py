import pytest

from tests.wrappers.shops import learn_books


@pytest.fixture(scope="session")
def book_wrapper():
    return learn_books()
