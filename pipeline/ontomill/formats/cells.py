"""One cell of a table, or one value of a record, as text."""

import json
import re
from datetime import date, datetime, time
from decimal import Decimal

_PLACEHOLDER = re.compile(
    r"[\W_]*|[(\[<]?(?:NA|na|nan|NaN|NaT|(?i:#?n[/.\\] ?[ad]\.?|k\. ?a\.|t\.?b\.?[acd]\.?|null|none|nil|x{3,}|undefined"
    r"|un(?:known|specified|disclosed|available)|not (?:applicable|available|known|given|stated|specified|disclosed)"
    r"|to be (?:announced|confirmed|decided|determined)|no data|missing|blank|various|unbekannt|keine angaben?"
    r"|desconocid[oa]|sin datos|#(?:ref|value|div/0|num|null)!|#name\?))[.)\]>]?"
)
_MAX_PLACEHOLDER_LENGTH = 30


def is_placeholder(text: str) -> bool:
    """Whether the text only says that there is no value: `N/A`, `-`, `unknown`, `TBC`."""
    text = " ".join(text.split())
    return len(text) <= _MAX_PLACEHOLDER_LENGTH and _PLACEHOLDER.fullmatch(text) is not None


def column_key(name: object) -> str:
    """`Full Text`, `full_text` and `fullText` are one column."""
    return re.sub(r"[\s_-]+", "", str(name).casefold())


def plain_id(text: str) -> str:
    """A data frame writes 7 as 7.0 once its column has a gap."""
    return re.sub(r"^(\d+)\.0$", r"\1", text)


def cell_text(value: object) -> str:
    """A typed value in a spelling that every locale reads alike."""
    if isinstance(value, str):
        return value
    if value is None or repr(value) in ("nan", "NaT", "<NA>", "np.float64(nan)"):  # as data frames mark gaps
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float | Decimal):
        digits = f"{Decimal(str(value)).normalize():f}"
        return digits + "0" * bool(re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", digits))  # 1.234 may be a thousand
    if isinstance(value, datetime) and value.tzinfo is None and value.time() == time():
        return value.date().isoformat()  # Spreadsheets and data frames hold a day as its midnight.
    if isinstance(value, date | time):
        return value.isoformat()
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, dict | list) else str(value)
