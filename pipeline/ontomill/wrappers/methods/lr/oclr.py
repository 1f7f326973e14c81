"""OCLR wrappers (Kushmerick): LR with an opening and a closing delimiter. No match between tuples counts."""

from typing import Literal

from ontomill.wrappers.methods.lr.delimited import DelimitedField, DelimitedRecords
from ontomill.wrappers.methods.lr.learning import DelimiterMethod
from ontomill.wrappers.rules.base import Part


class OpenAndClose(Part):
    open: str = ""  # empty: the first left delimiter opens a tuple
    close: str = ""  # empty: the last right delimiter closes it


class OclrField(DelimitedField, OpenAndClose):
    type: Literal["oclr"] = "oclr"


class OclrRecords(DelimitedRecords, OpenAndClose):
    type: Literal["oclr"] = "oclr"


method = DelimiterMethod(OclrField, OclrRecords, open_and_close=True)
