import pytest

from ontomill.language.parsing.models import ensure_model
from ontomill.language.parsing.parser import Parser


@pytest.fixture(scope="session")
def english_parser():
    return Parser(ensure_model("en_core_web_md"), "en")
