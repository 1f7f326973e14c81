"""A page from a record: a line of JSON, a table's row, or a program's dict."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from ontomill.formats.cells import cell_text, column_key, is_placeholder
from ontomill.formats.dates import in_utc, read_date
from ontomill.formats.languages import language_code
from ontomill.model.errors import InputError, PageError, did_you_mean
from ontomill.model.records import FieldWarning, Page, PageFormat, SkippedPage
from ontomill.sources.content import checked, decode_page

# What a column can be for, with its usual names, the likeliest first.
USUAL_NAMES = {
    "html": "html raw_html content_html body_html",
    "text": "text full_text body body_text content article article_text article_body main_text story message abstract"
    " comment review note notes sentence description summary",
    "id": "id doc_id document_id article_id uuid",
    "url": "url link uri source_url article_url web_url permalink",
    "title": "title headline heading subject",
    "authors": "authors author byline",
    "published": "published date published_at date_published publish_date published_date publication_date pub_date"
    " datetime timestamp created_at created",
    "fetched": "fetched",
    "lang": "lang language",
}
MAX_NESTING = 3  # of objects whose keys are joined with dots: source.name
_KEYS = {role: [column_key(name) for name in names.split()] for role, names in USUAL_NAMES.items()}
_EPOCH = re.compile(r"(\d{9,10})(\d{3}){0,3}(\.\d+)?")  # seconds, down to nanoseconds
_PAGE_HAS = ("id", "url", "lang", "published", "fetched")


@dataclass(frozen=True)
class Columns:
    """Finds what each column is for: by the names that the user gave, or else by the usual ones."""

    named: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for role in self.named.keys() - USUAL_NAMES.keys():
            hint = did_you_mean(role, USUAL_NAMES) or f" Use one of: {', '.join(USUAL_NAMES)}."
            raise InputError(f"'{role}' is not what a column can be for.{hint}")

    @property
    def content_names(self) -> list[str]:
        return [*(self.named[role] for role in ("html", "text") if role in self.named), *_KEYS["html"], *_KEYS["text"]]

    def roles(self, names: Iterable[str]) -> dict[str, str]:
        """The column for each role. A named column that is missing gives way, so one flag suits a mixed folder."""
        by_key = {column_key(name): name for name in names}
        given = {role: by_key.pop(key) for role, name in self.named.items() if (key := column_key(name)) in by_key}
        usual = {role: by_key[key] for role, keys in _KEYS.items() for key in reversed(keys) if key in by_key}
        if "text" in given:
            usual.pop("html", None)
        return usual | given


USUAL_COLUMNS = Columns()


def read_records(records: Iterable[object], columns: Columns = USUAL_COLUMNS) -> Iterator[Page | SkippedPage]:
    """A program's pages: each a dict with the keys of a line of JSON, or a text."""
    for number, record in enumerate(records, 1):
        record = {"text": record} if isinstance(record, str) else record
        if not isinstance(record, Mapping):
            raise InputError(f"page {number} is a {type(record).__name__}. Give a dict with 'text' or 'html'.")
        yield read_record(record, f"page {number}", columns)


def read_record(
    record: Mapping[str, object], origin: str, columns: Columns, container: str | None = None
) -> Page | SkippedPage:
    values = dict(_flattened(record))
    roles = columns.roles(values)

    def given(role: str) -> str | None:
        text = next(iter(_texts(values.get(roles.get(role, "")))), "")
        return None if is_placeholder(text) and not (role in ("title", "id") and text.isalpha()) else text

    written_id = values.get(roles.get("id", ""))
    page_id = written_id if isinstance(written_id, int) else given("id")
    page_format: PageFormat = "html" if _texts(values.get(roles.get("html", ""))) or "text" not in roles else "text"
    try:
        content = _content(values.get(roles.get(page_format, "")), page_format)
    except PageError as error:
        return SkippedPage(error.reason, error.detail, page_id, given("url"), origin)
    times: dict[str, str] = {}
    warnings = []
    for role in ("published", "fetched"):
        try:
            if written := given(role):
                time = _from_number(written) or read_date(written, language=language_code(given("lang") or ""))
                times[role] = in_utc(time) if role == "fetched" else time
        except (ValueError, OverflowError) as error:
            warnings.append(FieldWarning(role, str(error)))
    taken = {roles[page_format], *(roles[role] for role in _PAGE_HAS if column_key(roles.get(role)) == role)}
    return Page(
        content,
        page_format,
        id=page_id,
        url=given("url"),
        origin=origin,
        lang=given("lang"),
        published=times.get("published"),
        fetched=times.get("fetched"),
        warnings=tuple(warnings),
        title=given("title"),
        authors=_authors(values.get(roles.get("authors", ""))),
        unread_date=None if "published" in times else given("published"),
        columns=tuple((name, _texts(value)) for name, value in values.items() if name not in taken),
        container=container,
    )


def _flattened(record: Mapping[str, object], above: tuple[str, ...] = ()) -> Iterator[tuple[str, object]]:
    for key, value in record.items():
        path = (*above, str(key).strip().lower())
        if isinstance(value, Mapping) and len(path) < MAX_NESTING:
            yield from _flattened(value, path)
        else:
            yield ".".join(path), value


def _texts(value: object) -> tuple[str, ...]:
    return tuple(filter(str.strip, map(cell_text, value if isinstance(value, list | tuple) else [value])))


def _content(value: object, page_format: PageFormat) -> str:
    if isinstance(value, bytes):
        return decode_page(value, page_format)
    if not isinstance(value, str):
        raise PageError("no content", 'it needs a string under "html" or "text", or name its key with --column')
    return checked(value)


def _authors(value: object) -> tuple[str, ...]:
    """A comma does not separate: "Keller, Maria" is one person."""
    listed = value if isinstance(value, list | tuple) else re.split(r"[;|\n]", cell_text(value))
    names = _texts([each.get("name") if isinstance(each, Mapping) else each for each in listed])
    return tuple(name.strip() for name in names if not is_placeholder(name))


def _from_number(written: str) -> str | None:
    if re.fullmatch(r"(19|20)\d\d[01]\d[0-3]\d\d{4}(\d\d)?", written):  # 20240305093000, as archives write it
        with suppress(ValueError):
            return datetime.fromisoformat(f"{written[:8]}T{written[8:]}").isoformat()
    if re.fullmatch(r"[2-5]\d{4}(\.\d+)?", written):  # a spreadsheet's count of days, from 1954 to 2064
        return cell_text(datetime(1899, 12, 30) + timedelta(seconds=round(float(written) * 86400)))
    seconds = _EPOCH.fullmatch(written.strip())
    return datetime.fromtimestamp(int(seconds[1]), UTC).isoformat() if seconds else None
