"""OpenGraph's meta tags, as one schema.org item: the thing that the page is about."""

from collections.abc import Iterator

from ontomill.wrappers.embedded.things import Declared, Thing, add
from ontomill.wrappers.page.document import Document
from ontomill.wrappers.page.json_text import plain_text

SYNTAX = "OpenGraph"

_TYPES = {
    "product": "Product",
    "article": "Article",
    "book": "Book",
    "profile": "Person",
    "video.movie": "Movie",
    "video.episode": "Episode",
    "video.tv_show": "TVSeries",
    "video": "VideoObject",
    "music.song": "MusicRecording",
    "music.album": "MusicAlbum",
    "restaurant": "Restaurant",
    "business": "LocalBusiness",
    "place": "Place",
}
# A property's tags, the best first. `og:` and `product:` are used alike, so both are left off.
_PROPERTIES = {
    "name": "title",
    "description": "description",
    "url": "url",
    "image": "image image:url image:secure_url",
    "brand": "brand",
    "color": "color",
    "category": "category",
    "sku": "sku",
    "productID": "retailer_item_id retailer_part_no",
    "mpn": "mfr_part_no",
    "gtin": "gtin ean upc",
    "isbn": "book:isbn isbn",
    "author": "article:author book:author",
    "datePublished": "article:published_time book:release_date video:release_date",
    "dateModified": "article:modified_time",
    "articleSection": "article:section",
    "keywords": "article:tag book:tag video:tag",
    "givenName": "profile:first_name",
    "familyName": "profile:last_name",
}
_OFFER = {
    "price": "sale_price:amount price:amount",
    "priceCurrency": "price:currency sale_price:currency",
    "availability": "availability",
    "itemCondition": "condition",
}
_REPEATED = frozenset({"image", "author", "keywords"})
_STATES = {
    "instock": "InStock",
    "outofstock": "OutOfStock",
    "oos": "OutOfStock",
    "preorder": "PreOrder",
    "new": "NewCondition",
    "used": "UsedCondition",
    "refurbished": "RefurbishedCondition",
}


def opengraph_items(document: Document) -> Iterator[Declared]:
    tags: dict[str, list[str]] = {}
    for meta in document.root.iter("meta"):
        name = (meta.get("property") or meta.get("name", "")).strip().lower()
        if ":" in name and (content := plain_text(meta.get("content", ""))):
            tags.setdefault(name.removeprefix("og:").removeprefix("product:"), []).append(content)
    thing, offer = _filled(_PROPERTIES, tags), _filled(_OFFER, tags)
    for name in offer.keys() & {"availability", "itemCondition"}:
        offer[name] = _STATES.get("".join(filter(str.isalpha, offer[name].lower())), offer[name])
    if offer:
        thing["offers"] = {"@type": "Offer", **offer}
    if thing:
        written = tags.get("type", [""])[0].lower().removeprefix("og:")
        kind = _TYPES.get(written) or _TYPES.get(written.partition(".")[0], "WebPage")
        is_for_sale = "price" in offer and kind in ("WebPage", "Article")
        yield Declared({"@type": "Product" if is_for_sale else kind, **thing}, SYNTAX)


def _filled(properties: dict[str, str], tags: dict[str, list[str]]) -> Thing:
    thing: Thing = {}
    for name, sources in properties.items():
        values = next(filter(None, map(tags.get, sources.split())), [])
        for value in dict.fromkeys(values) if name in _REPEATED else values[:1]:
            add(thing, name, value)
    return thing
