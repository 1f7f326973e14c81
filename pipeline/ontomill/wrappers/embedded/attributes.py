"""Microdata and RDFa Lite, which both mark items and their properties by attributes of the visible elements.

Libraries for them do not say which element an item came from, and that is what tells a teaser from the main item.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lxml.html import HtmlElement

from ontomill.wrappers.embedded.things import MAX_DEPTH, Declared, Thing, add, property_name, typed
from ontomill.wrappers.page.document import Document, fold_space, text_of
from ontomill.wrappers.page.xpaths import select_elements, select_joined

MAX_ELEMENTS = 500_000  # read for one page's items; with `itemref`, one element may be read many times

_LINKS = {"href": "a area link", "src": "audio embed iframe img source track video", "data": "object"}
_LINK_OF = {tag: attribute for attribute, tags in _LINKS.items() for tag in tags.split()}
_VALUE_OF = {"data": "value", "meter": "value", "input": "value", "time": "datetime"}
_NEVER_LINKS = frozenset({"name", "headline", "price", "lowPrice", "highPrice", "sku"})  # though put on a link
_STRUCK = "ancestor::del or ancestor::s or ancestor::strike"


@dataclass(frozen=True, slots=True)
class Syntax:
    name: str
    scopes: tuple[str, ...]  # the attributes that begin an item, the one with its type last
    property: str
    identifiers: tuple[str, ...]


MICRODATA = Syntax("microdata", ("itemscope", "itemtype"), "itemprop", ("itemid",))
RDFA = Syntax("RDFa", ("typeof",), "property", ("resource", "about"))


class AttributeReader:
    def __init__(self, document: Document, syntax: Syntax) -> None:
        self._document, self._root, self._syntax = document, document.root, syntax
        self._read: set[HtmlElement] = set()
        self._budget = MAX_ELEMENTS

    def items(self) -> Iterator[Declared]:
        """Also those marked as a property of no item, as a page's product often is."""
        scopes = select_elements(" | ".join(f"//@{name}/.." for name in self._syntax.scopes), self._root)
        for element in sorted(scopes, key=lambda element: bool(element.get(self._syntax.property))):
            if element not in self._read and (thing := self._item(element, ())):
                is_main = "mainEntity" in element.get(self._syntax.property, "").split()
                yield Declared(thing, self._syntax.name, element, is_main)
        yield from self._loose_offer()

    def _loose_offer(self) -> Iterator[Declared]:
        """Themes mark a price up outside the product's element, or in none but the page's."""
        marked = select_elements(f"//@{self._syntax.property}[. = 'price' or . = 'priceCurrency']/..", self._root)
        loose = [element for element in marked if self._is_in_no_item(element)]
        offer: Thing = {"@type": "Offer"}
        for element in loose:
            add(offer, name := element.get(self._syntax.property, ""), self._value(element, name))
        if isinstance(offer.get("price"), str):
            yield Declared(offer, self._syntax.name, loose[0])

    def _is_in_no_item(self, element: HtmlElement) -> bool:
        scope = next(filter(self._is_scope, element.iterancestors()), None)
        return scope is None or scope.get(self._syntax.scopes[-1], "").endswith("Page")

    def _is_scope(self, element: HtmlElement) -> bool:
        return any(name in element.attrib for name in self._syntax.scopes)

    def _item(self, scope: HtmlElement, above: tuple[HtmlElement, ...]) -> Thing:
        self._read.add(scope)
        thing = typed(scope.get(self._syntax.scopes[-1], "").split())
        add(thing, "@id", next(filter(None, map(scope.get, self._syntax.identifiers)), "").strip())
        for element in self._properties(scope):
            names = [name for name in element.get(self._syntax.property, "").split() if not name.startswith("@")]
            for name in map(property_name, names):
                if not self._is_scope(element):
                    add(thing, name, self._value(element, name))
                elif element not in (*above, scope) and len(above) < MAX_DEPTH:
                    inner = self._item(element, (*above, scope))
                    has_properties = any(not key.startswith("@") for key in inner)
                    add(thing, name, inner if has_properties or "@id" in inner else self._value(element, name))
        return thing

    def _properties(self, scope: HtmlElement) -> Iterator[HtmlElement]:
        referred = (self._identified[name] for name in scope.get("itemref", "").split() if name in self._identified)
        waiting = [*scope, *referred][::-1]
        while waiting and self._budget > 0:
            element = waiting.pop()
            self._budget -= 1
            if element.get(self._syntax.property):
                yield element
            if not self._is_scope(element):
                waiting += reversed(element)

    @cached_property
    def _identified(self) -> dict[str | None, HtmlElement]:
        return {node.get("id"): node for node in reversed(select_elements("//@id/..", self._root))}

    def _value(self, element: HtmlElement, name: str) -> Any:
        tag = str(element.tag)
        if given := fold_space(element.get("content") or element.get(_VALUE_OF.get(tag, "content"), "")):
            return given
        if self._syntax is RDFA and (resource := element.get("resource")):
            return {"@id": resource} if resource.startswith(("#", "_:")) else self._document.absolute(resource)
        if tag in _LINK_OF and name not in _NEVER_LINKS and (link := element.get(_LINK_OF[tag], "").strip()):
            return self._document.absolute(link)
        if name == "price" and element.xpath(f"boolean(descendant-or-self::*/text()[{_STRUCK}])"):
            return " ".join(value.text for value in select_joined(f".//text()[not({_STRUCK})]", element))
        return text_of(element)
