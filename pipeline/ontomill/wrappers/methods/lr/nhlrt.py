"""N-HLRT wrappers (Kushmerick): N-LR between a head and a tail delimiter."""

from typing import Literal

from ontomill.wrappers.methods.lr.delimited import DelimitedField
from ontomill.wrappers.methods.lr.hlrt import HeadAndTail
from ontomill.wrappers.methods.lr.learning import DelimiterMethod
from ontomill.wrappers.methods.lr.nlr import NestedDelimiters, NestedRecords


class NestedHlrtField(DelimitedField, HeadAndTail):
    type: Literal["n-hlrt"] = "n-hlrt"


class NestedHlrtRecords(NestedRecords, HeadAndTail):
    type: Literal["n-hlrt"] = "n-hlrt"


method = DelimiterMethod(NestedHlrtField, NestedHlrtRecords, head_and_tail=True, nested=NestedDelimiters)
