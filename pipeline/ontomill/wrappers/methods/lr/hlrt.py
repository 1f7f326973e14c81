"""HLRT wrappers (Kushmerick): LR between a head and a tail delimiter, outside which no match counts."""

from typing import Literal

from ontomill.wrappers.methods.lr.delimited import DelimitedField, DelimitedRecords
from ontomill.wrappers.methods.lr.learning import DelimiterMethod
from ontomill.wrappers.rules.base import Part


class HeadAndTail(Part):
    head: str = ""  # empty: the start of the page
    tail: str = ""  # empty: its end


class HlrtField(DelimitedField, HeadAndTail):
    type: Literal["hlrt"] = "hlrt"


class HlrtRecords(DelimitedRecords, HeadAndTail):
    type: Literal["hlrt"] = "hlrt"


method = DelimiterMethod(HlrtField, HlrtRecords, head_and_tail=True)
