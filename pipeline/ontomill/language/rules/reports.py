"""An explanation as text for a terminal."""

from collections.abc import Iterator

from ontomill.language.rules.explanation import Hit, SentenceExplanation, Word


def explanation_lines(sentence: SentenceExplanation) -> Iterator[str]:
    yield " ".join(sentence.text.split())
    yield ""
    yield "Tree"
    yield from _tree_lines(sentence.words)
    yield "Branches that patterns can follow"
    for word in sentence.words:
        links = [link for link in sentence.links if link.head == word.position]
        branches = " ".join(f"[{link.relation} {sentence.words[link.dependent].text}]" for link in links)
        if branches:
            yield f"  {word.lemma or word.text} {branches}"
    yield "Matches" if sentence.hits else "No rule matches."
    for hit in sentence.hits:
        yield from _hit_lines(hit)
    if sentence.misses:
        yield "Patterns that do not match"
    for miss in sentence.misses:
        yield f"  {miss.rule}: {miss.pattern}"
        yield f"    {miss.reason}"
    yield ""


def _tree_lines(words: tuple[Word, ...]) -> Iterator[str]:
    """From the roots down. A name that the parser split can close a loop, whose words are then shown as roots."""
    below: dict[int | None, list[Word]] = {}
    for word in words:
        below.setdefault(word.head, []).append(word)
    shown: set[int] = set()
    stack = [(word, 1) for word in reversed([*below.get(None, []), *words])]
    while stack:
        word, depth = stack.pop()
        if word.position not in shown:
            shown.add(word.position)
            details = [word.pos, word.entity_class or (word.kind and f"kind={word.kind}")]
            yield f"{'  ' * depth}{word.text}  ({word.dep}, {', '.join(filter(None, details))})"
            stack += [(child, depth + 1) for child in reversed(below.get(word.position, []))]


def _hit_lines(hit: Hit) -> Iterator[str]:
    if "subject" in hit.arguments:
        claim = f"{hit.arguments['subject']} {hit.term} {hit.arguments['object']}"
    else:
        claim = f"{hit.term} " + ", ".join(f"{role} = {words}" for role, words in hit.arguments.items())
    because = f" because of '{hit.cue}'" if hit.cue else ""
    repeated = "" if hit.is_kept else "; another match says as much"
    yield f"  {claim}: {hit.status}{because}{repeated}"
    yield f"    {hit.rule} ({hit.confidence:.2f}): {hit.pattern}"
