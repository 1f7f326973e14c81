"""Looks an ontology up in an OASIS XML catalog, as Protégé writes one."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from lxml import etree

from ontomill.formats.rdf.syntaxes import xml_parser
from ontomill.model.errors import InputError

CATALOG = "catalog-v001.xml"


def catalogued(iri: str, catalog: Path, seen: tuple[Path, ...] = ()) -> Iterator[Path]:
    """The local files that it gives: by name, then by the longest rewriting, then through further catalogs."""
    if not catalog.is_file() or catalog.resolve() in seen:
        return
    try:
        root = etree.fromstring(catalog.read_bytes(), xml_parser(), base_url=catalog.resolve().as_uri())
    except etree.XMLSyntaxError as error:
        raise InputError(error.msg, catalog, error.lineno) from None

    def files(entry: etree._Element, reference: str) -> list[Path]:
        path = local_file(urljoin(entry.base or catalog.resolve().as_uri(), reference.replace("\\", "/")))
        return [path] if path else []

    for entry in root.iter("{*}uri"):
        if entry.get("name", "").removeprefix("duplicate:").rstrip("#/") == iri.rstrip("#/"):
            yield from files(entry, entry.get("uri", ""))
    for entry in sorted(root.iter("{*}rewriteURI"), key=lambda entry: -len(entry.get("uriStartString", ""))):
        if (start := entry.get("uriStartString")) and iri.startswith(start):
            yield from files(entry, entry.get("rewritePrefix", "") + iri.removeprefix(start))
    for entry in root.iter("{*}nextCatalog"):
        for following in files(entry, entry.get("catalog", "")):
            yield from catalogued(iri, following, (*seen, catalog.resolve()))


def local_file(url: str) -> Path | None:
    from urllib.request import url2pathname

    parts = urlsplit(url)
    return Path(url2pathname(parts.path)) if parts.scheme == "file" and parts.netloc in ("", "localhost") else None
