"""HOCLRT wrappers (Kushmerick): a head and a tail around the list, and an opening and a closing around each tuple."""

from typing import Literal

from ontomill.wrappers.methods.lr.delimited import DelimitedField, DelimitedRecords
from ontomill.wrappers.methods.lr.hlrt import HeadAndTail
from ontomill.wrappers.methods.lr.learning import DelimiterMethod
from ontomill.wrappers.methods.lr.oclr import OpenAndClose


class HoclrtField(DelimitedField, HeadAndTail, OpenAndClose):
    type: Literal["hoclrt"] = "hoclrt"


class HoclrtRecords(DelimitedRecords, HeadAndTail, OpenAndClose):
    type: Literal["hoclrt"] = "hoclrt"


method = DelimiterMethod(HoclrtField, HoclrtRecords, head_and_tail=True, open_and_close=True)
