"""LR wrappers (Kushmerick): a left and a right delimiter in the page's source for each attribute."""

from typing import Literal

from ontomill.wrappers.methods.lr.delimited import DelimitedField, DelimitedRecords
from ontomill.wrappers.methods.lr.learning import DelimiterMethod


class LrField(DelimitedField):
    type: Literal["lr"] = "lr"


class LrRecords(DelimitedRecords):
    type: Literal["lr"] = "lr"


method = DelimiterMethod(LrField, LrRecords)
