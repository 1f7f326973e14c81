"""The names in one byline, without its dates, credits, job titles and addresses."""

import re
from collections.abc import Iterator
from functools import cache

from ontomill.formats.dates import without_dates
from ontomill.formats.tables import read_table
from ontomill.model.resources import CORE_GAZETTEERS

MAX_BYLINE_LENGTH = 1000

_MOST_WORDS_IN_NAME = 6
_WORK = "written|posted|report(?:ed|ing)|story|words|text|analysis|kommentar"
_BY = rf"(?:(?:{_WORK})\s+)?(?:by|von|par|por|av|af|door|oleh|di|autor(?:in)?|authors?)"
_LEAD_IN = re.compile(rf"^(?:[\w ]{{2,20}}[:：]\s*|{_BY}\s+)", re.IGNORECASE)
_NOT_PART_OF_NAME = re.compile(r"https?://\S+|www\.\S+|\S*@\S+|\([^()]*\)|（[^（）]*）")
_BETWEEN_NAMES = re.compile(r"\s*[,;|/•·、，]\s*|\s+(?:and|AND|&|und|et|og|och|dan|ve|и|with|[-–—])\s+")
_BETWEEN_FULL_NAMES = re.compile(r"\s+(?:y|e|a|i|en|ja)\s+")  # these also join the parts of one surname
_NAME_SUFFIX = re.compile(r",\s*(?=(?:Jr|Sr|II|III|Inc|Ltd)\b)")
_PLACE_AFTER_NAME = re.compile(r"(\w \w[^\s,]*), (?!Reuters|Bloomberg)[A-ZÀ-Þ][a-zß-ÿ]+$")
_NO_NAME = re.compile(
    r"(?i)^(?:share|tweet|follow|subscribe|print|e-?mail|comments?|contact|updated|published|posted|read|more|view|"
    r"about|teilen|partager|compartir)\b|^(?:admin\w*|unknown|none|null|undefined|authors?|by|staff|facebook|twitter|"
    r"ph\.?d\.?|m\.?[ds]\.?|r\.?d?n?|mph|mba)$|\d{3}|\s\d\d?$|\d[:.]\d|\d \w+ ago|[{}<>=©]"
)
_JOB_TITLE = re.compile(r"(?i)\b(?:correspondent|editor|reporter|writer|columnist|contributor|korrespondent\w*)$")
_OTHER_WORK = (
    r"(?:photo|foto|illustra|ilustra|graphic|grafik|translat|übersetz|tradu)\w*|pictures?|images?|videos?|bild(?:er)?"
    r"|art(?:work)?|design|edit(?:ed|ing)|produced|reviewed|fact.checked"
)
_CREDIT = re.compile(  # It runs on to the next writer's lead-in.
    rf"(?i)(?:(?<=\w\w)\. )?(?<!and )(?<!und )(?<!& )\b(?:{_OTHER_WORK})(?: ?:| (?:by|von|par|por|de|di)\b)"
    rf".*?(?=\b(?:{_WORK})(?: ?:| by)|$)"
)
_JOINT_WORK = re.compile(rf"(?i)\b(?P<own>(?:{_WORK}) )?(?:and|und|&|with) (?=(?:{_OTHER_WORK})\b)")
_BETWEEN_PEOPLE = re.compile(r"\s*[;|]\s*|\s+(?:and|&|und)\s+")
_INVERTED = re.compile(
    r"(?P<family>(?:(?:[a-z]{2,3}|V[ao]n|De|Di|La|Le) )*[^\s,]+(?P<more> [^\s,]+)?), (?P<given>[^,]+)"
)
_AGENCY = re.compile(
    r"(?i)\b(?:reuters|bloomberg|xinhua|keystone|belga|ansa|lusa|staff|agenc\w+|agentur\w*|redak\w+)\b"
)


def names_in(byline: str, language: str | None) -> Iterator[str]:
    byline = " ".join(_NOT_PART_OF_NAME.sub(" ", byline[:MAX_BYLINE_LENGTH]).split())
    if any(map(str.isdigit, byline)):
        byline = without_dates(byline, language, " | ")
    byline = _JOINT_WORK.sub(lambda joint: joint[0] if joint["own"] else "| ", byline)
    byline = _NAME_SUFFIX.sub(" ", _CREDIT.sub(" | ", byline)).strip(" |,;")
    byline = re.sub(rf"(?i)\b({_WORK}) (?:and|und|&|with) (?:{_OTHER_WORK})", r"\1", byline)
    people = _BETWEEN_PEOPLE.split(_without_lead_in(byline))
    if any(map(_in_spoken_order, people)):
        byline = "; ".join(_in_spoken_order(person) or person for person in people)
    byline = _PLACE_AFTER_NAME.sub(r"\1", byline)
    for place, part in enumerate(_BETWEEN_NAMES.split(" ".join(byline.split()))):
        part = _without_lead_in(part.strip(" :-–—"))
        if place and _JOB_TITLE.search(part):
            continue
        halves = _BETWEEN_FULL_NAMES.split(part)
        yield from filter(_is_name, halves if all(" " in half for half in halves) else [part])


def _in_spoken_order(person: str) -> str | None:
    """For "Keller, Maria" as a catalogue writes it, but not for two names, or a name and a place."""
    parts = _INVERTED.fullmatch(person.strip())
    if not parts or _AGENCY.search(person) or _JOB_TITLE.search(person):
        return None
    family, given = parts["family"], parts["given"].split()
    is_given = [word in _given_names() or re.fullmatch(r"(?:[A-Z]\.-?)+|[A-Z]", word) is not None for word in given]
    if parts["more"]:
        fits = all(is_given) and family.split()[0] not in _given_names()
    else:
        fits = all(is_given[1:]) and (is_given[0] or (given[0].istitle() and not family.isupper()))
    return " ".join([*given, family]) if fits and not family.islower() else None


@cache
def _given_names() -> frozenset[str]:
    rows = read_table(CORE_GAZETTEERS / "words/any/given-names.tsv", ["words"])
    return frozenset(name for row in rows for name in row.cells["words"].split("|"))


def _without_lead_in(part: str) -> str:
    """Keeps the particle of a bare surname, such as "Di Maria"."""
    rest = _LEAD_IN.sub("", part)
    return rest if " " in rest or ":" in part or part.lower().startswith(("by ", "von ")) else part


def _is_name(text: str) -> bool:
    has_letters = sum(map(str.isalpha, text)) > 1
    return has_letters and len(text.split()) <= _MOST_WORDS_IN_NAME and not _NO_NAME.search(text)
