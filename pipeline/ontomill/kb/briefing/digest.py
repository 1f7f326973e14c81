"""Changes as one self-contained HTML page, and as an Atom feed."""

import re
from datetime import UTC, datetime
from uuid import NAMESPACE_URL, uuid5
from xml.etree import ElementTree

from jinja2 import Environment, PackageLoader

from ontomill.kb.briefing.changes import Change, Changes

DIGEST_FORMATS = ("html", "atom")
_TITLE = "What is new"
_SOURCES_SHOWN = 10
_HEADINGS = {"event": "Events", "fact": "Facts", "statement": "Statements", "document": "Documents"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WEB_ADDRESS = re.compile(r"https?://")

_TEMPLATES = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True)
_TEMPLATES.tests["web_address"] = _WEB_ADDRESS.match
_TEMPLATES.globals |= {"shown": _SOURCES_SHOWN, "title": _TITLE}


def html_digest(found: Changes) -> bytes:
    sections = [(title, [one for one in found.changes if one.kind == kind]) for kind, title in _HEADINGS.items()]
    unseen = found.watch.unseen if found.watch else ()
    page = _TEMPLATES.get_template("digest.html")
    return page.render(since=found.since, sections=sections, unseen=unseen, is_cut=found.is_cut).encode()


def atom_feed(found: Changes, name: str) -> bytes:
    """`name` tells this feed from others. An entry keeps its id from run to run, so a reader shows it once."""
    feed = ElementTree.Element("feed", xmlns="http://www.w3.org/2005/Atom")
    updated = max((change.at for change in found.changes), default=found.since or datetime.now(UTC))
    _add(feed, id=uuid5(NAMESPACE_URL, name).urn, title=_TITLE, updated=updated.isoformat(timespec="seconds"))
    _add(ElementTree.SubElement(feed, "author"), name="ontomill")
    sources = _TEMPLATES.get_template("sources.html")
    for change in found.changes:
        entry = ElementTree.SubElement(feed, "entry")
        title = change.what if change.change == "added" else f"{change.change.capitalize()}: {change.what}"
        _add(entry, id=_entry_id(change), title=title, updated=change.at.isoformat(timespec="seconds"))
        ElementTree.SubElement(entry, "content", type="html").text = sources.render(change=change)
        if url := next((source.url for source in change.sources if _WEB_ADDRESS.match(source.url)), None):
            ElementTree.SubElement(entry, "link", href=url)
        for term in (change.kind, *change.watched):
            ElementTree.SubElement(entry, "category", term=term)
    return _NOT_IN_XML.sub(" ", ElementTree.tostring(feed, "unicode")).encode()


def _entry_id(change: Change) -> str:
    detail = f"{change.what} {change.at.isoformat()}" if change.kind == "fact" else ""
    return uuid5(NAMESPACE_URL, f"{change.change} {change.iri} {detail}").urn


def _add(parent: ElementTree.Element, **texts: str) -> None:
    for tag, text in texts.items():
        ElementTree.SubElement(parent, tag).text = text
