"""What is set like the story but is no part of it, and is known by its place or its words and not by its name."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from lxml.html import HtmlElement

from ontomill.wrappers.article.blocks import HEADINGS, is_small, read_blocks, weight_of
from ontomill.wrappers.article.surroundings import label_of

_MOST_WEIGHT_OF_PITCH = 600
_LONGEST_PITCH = 250
_NEAR = 5  # elements
_CONSENT_LABEL = re.compile(r"consent|cookie|gdpr|(?<![a-z])cmp(?![a-z])|onetrust|didomi|privacy")
_CONSENT_BUTTON = re.compile(
    r"(?i)\W*(?:(?:yes,? )?i |alle |tout |j')?(?:agree|accept|allow all|reject all|got it|zustimmen|akzeptieren"
    r"|einverstanden|accepter?|aceptar|aceitar|accett[ao]|akkoord|godkänn|souhlasím)\b.{0,25}"
)
_PITCH = re.compile(
    r"(?i)(?:^|[.!?] )(?:already (?:a|an|have an?) (?:\w+ )?(?:subscriber|member|account|subscription)\?"
    r"|(?:please )?(?:subscribe|sign (?:in|up)|log ?in|register|become a \w+)\b[^.\"“]{0,40} to (?:keep|continue"
    r"|carry on|read|unlock|access)\b|to (?:continue|keep) reading\b"
    r"|(?:get|enjoy|unlock) (?:unlimited|full) (?:\w+ )?access"
    r"|this (?:article|story|content) is (?:only |exclusively )?(?:for|available to|reserved for) (?:\w+ )?subscribers"
    r"|you(?: have|['’]ve) (?:reached|read|used) [^.]{0,40}(?:free (?:articles|stories)|article limit)"
    r"|(?:sie sind |sie haben )?(?:bereits|schon) (?:ein )?(?:abonnent\w*|abo|\w+-abo)\?|(?:jetzt )?weiterlesen mit"
    r"|(?:vous êtes )?déjà abonné|(?:cet article|la suite) est réservée? aux abonnés|¿ya (?:eres|es) suscriptor"
    r"|suscríbete para seguir)"
)


def drop_intruders(root: HtmlElement, heading: HtmlElement | None) -> None:
    """Removes them from the tree, so that no later opinion brings them back."""
    found = [*_spoken_twins(root)]
    if heading is not None:
        around = set(heading.iterancestors())
        found += [*_further_stories(heading), *_consent_notices(root, heading, around), *_pitches(root, around)]
    for element in dict.fromkeys(found):
        element.drop_tree()


def _spoken_twins(root: HtmlElement) -> Iterator[HtmlElement]:
    """A drop cap or the like, given once for the eye and once for a screen reader."""
    for shown in root.xpath("//span[@aria-hidden='true']"):
        if not is_small(shown) or not (text := shown.text_content().strip()):
            continue
        for first, second in ((shown.getprevious(), shown), (shown, shown.getnext())):
            twin = second if first is shown else first
            is_beside = first is not None and twin is not None and not (first.tail or "").strip()
            if not is_beside or twin.get("aria-hidden") == "true" or not is_small(twin):
                continue
            if twin.text_content().strip() == text:
                yield twin


def _further_stories(heading: HtmlElement) -> Iterator[HtmlElement]:
    """What an endless page appends: boxes like the one that holds the whole story, each with its own headline."""
    for own in heading.iterancestors():
        alike = [box for box in own.itersiblings(str(own.tag)) if _is_story_like(box, own)]
        if alike and _has_prose(own):
            yield from alike


def _is_story_like(box: HtmlElement, own: HtmlElement) -> bool:
    title = next(box.iter(*HEADINGS), None)
    if title is None or box.get("class", "").split()[:1] != own.get("class", "").split()[:1]:
        return False
    return box.tag == "article" or (box.tag == "div" and (title.tag == "h1" or title.find("a[@href]") is not None))


def _consent_notices(root: HtmlElement, heading: HtmlElement, around: set[HtmlElement]) -> Iterator[HtmlElement]:
    """Boxes outside the story that ask for agreement."""
    story = next(heading.iterancestors("main"), next(heading.iterancestors("article"), None))
    if story is None or not _has_prose(story):
        story = None
    for outer in [root.find("body")] if story is None else story.iterancestors():
        for box in () if outer is None else outer:
            if box in around or box is heading or box.tag == "head":
                continue
            is_named = _CONSENT_LABEL.search(label_of(box)) or "dialog" in box.get("role", "")
            asks = any(_CONSENT_BUTTON.fullmatch(button.text_content().strip()) for button in box.iter("button"))
            if (is_named or asks) and (story is not None or is_small(box)) and box.find(".//article") is None:
                yield box


def _pitches(root: HtmlElement, around: set[HtmlElement]) -> Iterator[HtmlElement]:
    """An offer to subscribe, with the small box that it opens."""
    for line in root.iter("p", "h2", "h3", "h4"):
        if not is_small(line) or len(text := line.text_content().strip()) > _LONGEST_PITCH or not _PITCH.search(text):
            continue
        box = line.getparent()
        yield box if box is not None and box not in around and _is_box_of(line, box) else line


def _is_box_of(pitch: HtmlElement, box: HtmlElement) -> bool:
    """Not if it holds story before the pitch, or if no story stands beside it."""
    if not is_small(box) or weight_of(blocks := list(read_blocks(box))) > _MOST_WEIGHT_OF_PITCH:
        return False
    before = takewhile(lambda block: block.owner is not pitch, blocks)
    if any(block.is_prose and not _PITCH.search(block.text) for block in before):
        return False
    return any(map(_has_prose, islice(box.itersiblings(preceding=True), _NEAR)))


def _has_prose(element: HtmlElement) -> bool:
    return any(block.is_prose for block in read_blocks(element))
