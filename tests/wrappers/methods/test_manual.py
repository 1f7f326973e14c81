import json
import re
from pathlib import Path

import pytest

from ontomill.wrappers.wrapper import Wrapper
from tests.wrappers.methods.pages import page

MANUAL = (Path(__file__).parents[3] / "docs" / "methods.md").read_text(encoding="utf-8")
BODY = (
    "<table><tr><th>Price:</th><td>$5</td></tr></table><b>Price:</b> $5<li class='hit'><b>Mug</b><a href='/m'>See</a>"
)


@pytest.mark.parametrize("rule", [json.loads(line) for line in re.findall(r'^\{"type".*', MANUAL, re.M)])
def test_each_rule_in_the_manual_loads_and_extracts(rule):
    wrapper = Wrapper.model_validate({"records": rule} if "columns" in rule else {"fields": {"price": rule}})
    found = wrapper.extract(page(BODY))
    assert found.records or found.fields["price"] == ("$5",)
