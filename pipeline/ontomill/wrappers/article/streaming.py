"""A streaming server sends late parts of a page hidden at its end, each with a script that moves it into place."""

import re

from lxml.html import HtmlElement

# React completes a boundary with $RC or $RR(place, part), and a segment with $RS(part, place).
_MOVE = re.compile(r"""\$R([CRS])\(\s*["']([^"']+)["']\s*,\s*["']([^"']+)["']""")


def place_streamed_parts(root: HtmlElement) -> None:
    """Does what those scripts would."""
    if root.find(".//template[@id]") is None:
        return
    by_id = {element.get("id"): element for element in root.xpath("//template[@id] | //*[@hidden][@id]")}
    for script in list(root.iter("script")):
        for kind, first, second in _MOVE.findall(script.text or ""):
            place_id, part_id = (second, first) if kind == "S" else (first, second)
            place, part = by_id.pop(place_id, None), by_id.pop(part_id, None)
            if place is not None and part is not None and part not in place.iterancestors():
                place.addprevious(part)
                part.drop_tag()
