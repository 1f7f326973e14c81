"""A document as HTML, for notebooks."""

from collections.abc import Iterator, Sequence
from html import escape

from ontomill.stages.api.records import Event, Fact, Mention

_HUES = {"person": 30, "organization": 205, "location": 120, "date": 280, "money": 55, "quantity": 55}
_OTHER_HUE = 340


def highlighted(
    text: str, mentions: Sequence[Mention], facts: Sequence[Fact], events: Sequence[Event], skipped: str | None
) -> str:
    rows = [
        (f"{_name(fact.subject)} {fact.property} {_name(fact.object)}", fact.status, fact.confidence) for fact in facts
    ]
    for event in events:
        roles = ", ".join(f"{role} {_name(mention)}" for role, mention in event.arguments)
        rows.append((f"{event.event_class} ({roles})", event.status, event.confidence))
    table = "".join(
        f'<tr><td style="text-align:left">{escape(claim)}</td><td>{status}</td><td>{confidence:.2f}</td></tr>'
        for claim, status, confidence in rows
    )
    note = f"<p>Not analysed: {escape(skipped)}</p>" if skipped else ""
    marked = "".join(_marked(text, mentions))
    # The classes keep MathJax from reading "$2m or $3m" as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{note}'
        f'<p style="white-space:pre-wrap;line-height:2">{marked}</p><table>{table}</table></div>'
    )


def _marked(text: str, mentions: Sequence[Mention]) -> Iterator[str]:
    """Of overlapping mentions, names and values go before the passages that hold them."""
    shown = (mention for mention in mentions if mention.entity or mention.kind in _HUES)
    position = 0
    for mention in sorted(shown, key=lambda mention: (mention.start, -mention.end)):
        if mention.start >= position:
            style = f"background:hsla({_HUES.get(mention.kind, _OTHER_HUE)},80%,55%,.3);color:inherit;padding:.15em"
            tag = escape(mention.classes[0] if mention.classes else mention.kind)
            yield escape(text[position : mention.start])
            yield f'<mark style="{style}" title="{escape(_name(mention))}">'
            yield f"{escape(mention.text)} <sub>{tag}</sub></mark>"
            position = mention.end
    yield escape(text[position:])


def _name(mention: Mention) -> str:
    return mention.label or (mention.value if isinstance(mention.value, str) else mention.text)
