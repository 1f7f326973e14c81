"""The same rule with any tag allowed at each step, which survives a table that becomes boxes."""

import re
from typing import Any, TypeVar

from ontomill.wrappers.rules.base import WrapperRule

AnyRule = TypeVar("AnyRule", bound=WrapperRule)

# Literals are matched only to be passed over. A tag ends its step: it is not followed by "(" or "::".
_LITERAL_OR_TAG = re.compile(r"""'[^']*'|"[^"]*"|(?:^|(?<=/)|(?<=::))([a-z][a-z0-9]*)(?=[\[/\]) ]|$)""")


def without_tags(rule: AnyRule) -> AnyRule:
    return rule.model_copy(update={name: _untagged(name, setting) for name, setting in rule})


def _untagged(name: str, setting: Any) -> Any:
    if name in ("xpath", "each"):
        return _LITERAL_OR_TAG.sub(lambda match: "*" if match[1] else match[0], setting)
    if name == "rules":
        return tuple(map(without_tags, setting))
    return {column: without_tags(rule) for column, rule in setting.items()} if name == "columns" else setting
