"""A query's answer as a list that can also become a data frame."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, time
from typing import TYPE_CHECKING, Any

import pyoxigraph as ox

from ontomill.model.errors import OntomillError
from ontomill.model.vocabulary import XSD

if TYPE_CHECKING:
    import pandas

_INTEGERS = "integer long int short byte nonNegativeInteger positiveInteger nonPositiveInteger negativeInteger"
_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys([*_INTEGERS.split(), "unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte"], int),
    **dict.fromkeys(["decimal", "double", "float"], float),
    "boolean": {"true": True, "1": True, "false": False, "0": False}.__getitem__,
    "date": lambda text: date.fromisoformat(text[:10]),
    "dateTime": datetime.fromisoformat,
    "time": time.fromisoformat,
}


class Rows(list[Any]):
    """pyoxigraph's solutions, or its triples."""

    def __init__(self, rows: Iterable[Any] = (), columns: Iterable[str] = ()) -> None:
        super().__init__(rows)
        self._columns = list(columns)

    @classmethod
    def of(cls, results: ox.QuerySolutions | ox.QueryTriples) -> "Rows":
        if isinstance(results, ox.QueryTriples):
            return cls(results, ("subject", "predicate", "object"))
        return cls(results, [variable.value for variable in results.variables])

    def to_pandas(self) -> "pandas.DataFrame":
        """A column for each variable. IRIs are strings; numbers, truth values, days and times are Python's."""
        try:
            import pandas
        except ImportError:
            raise OntomillError("to_pandas needs pandas. Install it with: pip install 'ontomill[pandas]'") from None
        return pandas.DataFrame([list(map(_python_value, row)) for row in self], columns=self._columns)


def _python_value(term: Any) -> object:
    if isinstance(term, ox.Literal) and (read := _READERS.get(term.datatype.value.removeprefix(XSD))):
        with suppress(ValueError, KeyError):  # An ill-formed value stays text.
            return read(term.value)
    return term.value if isinstance(term, ox.Literal | ox.NamedNode) else None if term is None else str(term)
