"""A product's code, where a shop leaves it out of its markup and states it elsewhere on the page.

Without a code, a product cannot be followed through a change of name. One is taken only if the page has no rival.
"""

import re
from collections.abc import Iterator

from ontomill.wrappers.embedded.things import Thing, all_within
from ontomill.wrappers.page.document import Document, Value
from ontomill.wrappers.page.subject import Subject
from ontomill.wrappers.page.xpaths import select_values

_CAPTIONS = (
    r"sku|(?:product|item|article|catalog(?:ue)?|stock) ?(?:code|number|no|id|#)|art(?:ikel)?[.\- ]*n(?:r|ummer)"
    r"|r[eé]f(?:[eé]r[eêé]nc(?:e|ia))?|c[oó]d(?:igo|ice|e)?\.? (?:d[eoi]l? )?(?:produ[a-z]+|prodotto|art[ií]c[a-z]+)"
    r"|kod (?:produktu|towaru)|артикул|код товара|商品(?:番号|コード|编号)"
)
_CAPTIONED = re.compile(rf"(?i)(?:{_CAPTIONS})(?![^\W\d_])[.:：# ]*(.*)")
_CODE = re.compile(r"(?=\D*\d)[A-Za-z0-9][A-Za-z0-9/._-]{2,39}")
_IN_SCRIPT = re.compile(r"""(?i)["'](?:product_?)?sku["']\s*:\s*["']?([\w/.-]+)["',}]""")
_SERIAL = re.compile(r"(?<![A-Za-z0-9])\d{5,}(?![A-Za-z0-9])")
_SHOWN_TEXTS = "body//text()[normalize-space()][not(parent::script or parent::style or parent::option)]"


def add_code(product: Thing, document: Document, subject: Subject) -> None:
    if any("sku" in thing for thing in all_within({"offers": product.get("offers")})) or "sku" in product:
        return
    texts = select_values(_SHOWN_TEXTS, document.root)
    if sku := _only(_captioned(texts, subject)) or _only(_for_scripts(document, subject)):
        product["sku"] = sku
    elif "productID" not in product and (serial := _only(_in_address(texts, subject))):
        product["productID"] = serial


def _only(codes: Iterator[str]) -> str | None:
    distinct = set(filter(_CODE.fullmatch, codes))
    return distinct.pop() if len(distinct) == 1 else None


def _is_own(value: Value, subject: Subject) -> bool:
    return value.element is not None and subject.teaser_around(value.element) is None


def _captioned(texts: list[Value], subject: Subject) -> Iterator[str]:
    for text, following in zip(texts, [*texts[1:], Value("")], strict=False):
        if (caption := _CAPTIONED.fullmatch(text.text)) and _is_own(text, subject):
            yield caption[1] or following.text.lstrip(":： ")


def _for_scripts(document: Document, subject: Subject) -> Iterator[str]:
    marked = select_values("//@data-sku | //@data-product-sku", document.root)
    yield from (value.text for value in marked if _is_own(value, subject))
    for script in document.root.iter("script"):
        yield from _IN_SCRIPT.findall(script.text or "") if "ld+json" not in script.get("type", "") else ()


def _in_address(texts: list[Value], subject: Subject) -> Iterator[str]:
    """A number in the page's address that the page also shows, alone or after a caption."""
    serials = {serial for path in subject.paths for serial in _SERIAL.findall(path)}
    return (last for text in texts if (last := re.split(r"[:#] ?", text.text)[-1]) in serials)
