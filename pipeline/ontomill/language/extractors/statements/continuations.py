"""Gives a speaker the quotations and the sentences in the subjunctive that have no credit of their own."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.statements.attributions import Attribution, Construction, Credit
from ontomill.language.extractors.statements.credits import Credits
from ontomill.language.extractors.statements.passages import WORD
from ontomill.language.extractors.statements.phrases import is_agent
from ontomill.language.extractors.statements.quotes import Quote, Quotes
from ontomill.language.extractors.statements.wording import BACKWARD, DISCLOSURE, Wording
from ontomill.language.grammar.nodes import Sentence

MIN_QUOTED_WORDS = 3


class Continuations:
    def __init__(self, analysed: AnalysedText, wording: Wording, quotes: Quotes, credits: Credits) -> None:
        self._analysed = analysed
        self._text = analysed.parsed.text
        self._wording = wording
        self._quotes = quotes
        self._credits = credits
        self._ends = [sentence.span[1] for sentence in analysed.sentences]

    def completed(self, attributions: list[Attribution], credits: list[Credit]) -> list[Attribution]:
        """All in the text's order. `credits` also has those for which nothing said was found."""
        self._take_openings(attributions)
        claimed = {quote for each in attributions for quote in each.quotes}
        by_sentence: dict[int, list[Attribution]] = {}
        for each in attributions:
            by_sentence.setdefault(each.credit.sentence.span[0], []).append(each)
        spoken = {credit.sentence.span[0]: credit for credit in credits}
        found: list[Attribution] = []
        last_credit: Credit | None = None  # in the sentence before
        for sentence in self._analysed.sentences:
            own = by_sentence.get(sentence.span[0], [])
            found += own
            if not own and sentence.span[0] in spoken:
                found += self._pointing_back(spoken[sentence.span[0]], found[-1] if found else None)
            for quote in self._whole_quotes(sentence):
                if quote not in claimed and not any(each.holds(quote.start) for each in found[-3:]):
                    found += self._quoted(quote, sentence, found[-1] if found else None)
            if not own and sentence.span[0] not in spoken and self._is_reported(sentence):
                found += self._subjunctive(sentence, found[-1] if found else None, last_credit)
            last_credit = spoken.get(sentence.span[0])
        return found

    def _take_openings(self, attributions: list[Attribution]) -> None:
        """A credit after a quotation of several paragraphs is for all of them."""
        claimed = {quote for each in attributions for quote in each.quotes}
        for each in attributions:
            while each.quotes and (earlier := self._quotes.before(each.quotes[0].start)) and earlier not in claimed:
                if not earlier.is_open or WORD.search(self._text, earlier.end, each.quotes[0].start):
                    break
                opener = self._quotes.before(earlier.start)
                if opener in claimed or self._quotes.follows_colon(earlier):
                    break
                each.quotes.insert(0, earlier)

    def _pointing_back(self, credit: Credit, previous: Attribution | None) -> Iterator[Attribution]:
        """ "Das teilte die Polizei mit" is said of the sentence before."""
        index = bisect_left(self._ends, credit.sentence.span[1])
        opening = credit.sentence.nodes[0]
        if index and self._wording.role_of(opening) == BACKWARD and opening.parent is credit.trigger:
            start, end = self._analysed.sentences[index - 1].span
            is_near = self._quotes.paragraph_of(start) == self._quotes.paragraph_of(credit.start)
            if is_near and credit.kind in ("", DISCLOSURE) and not (previous and previous.end > start):
                yield Attribution(credit, Construction.BACKWARD, [(start, end - (self._text[end - 1] == "."))])

    def _whole_quotes(self, sentence: Sentence) -> Iterator[Quote]:
        """Those that start in the sentence and are sentences themselves."""
        quote = self._quotes.after(sentence.span[0])
        while quote and quote.start < sentence.span[1]:
            words = self._text[slice(*quote.words)]
            is_finished = words[-1] in ".?!…" or self._text[quote.end : quote.end + 1] == "."
            if is_finished and len(words.split()) >= MIN_QUOTED_WORDS and not (words[0].islower() or words.istitle()):
                yield quote
            quote = self._quotes.after(quote.end)

    def _quoted(self, quote: Quote, sentence: Sentence, previous: Attribution | None) -> Iterator[Attribution]:
        paragraph_of = self._quotes.paragraph_of
        if self._quotes.follows_colon(quote):
            yield from self._announced(quote, previous)
        elif previous and self._stands_alone(quote, sentence) and self._follows(previous, quote.start):
            is_near = paragraph_of(previous.end - 1) == paragraph_of(quote.start)
            if previous.quotes and (is_near or previous.quotes[-1].is_open):
                previous.quotes.append(quote)
            elif is_near or self._is_by_person(previous):
                yield Attribution(previous.credit, Construction.CONTINUED, quotes=[quote])

    def _announced(self, quote: Quote, previous: Attribution | None) -> Iterator[Attribution]:
        """Whatever the verb, in 'Ruiz was blunt: "…"'; or with none, in 'Ruiz: "…"'."""
        colon = self._text.rindex(":", 0, quote.start)
        sentence = self._analysed.with_graph(self._analysed.sentences[bisect_right(self._ends, colon)])
        if previous and previous.credit.sentence is sentence:
            yield Attribution(previous.credit, Construction.ANNOUNCED, quotes=[quote])
            return
        before = [node for node in sentence.nodes if node.end <= colon]
        verbs = [node for node in before if node.is_verb and (node.parent is None or node.parent.end > colon)]
        credit = self._credits.of_verb(verbs[0], sentence) if verbs else None
        names = [node for node in before if node.is_name and "kind=person" in node.features]
        if len(names) == 1 and not any(node.is_verb for node in before):
            credit = Credit(sentence, sentence.nodes[len(before)], names, "", 0, len(before))
        if credit and all(map(is_agent, credit.speakers)):
            yield Attribution(credit, Construction.ANNOUNCED, quotes=[quote])

    def _is_reported(self, sentence: Sentence) -> bool:
        """Whether its main clause is in the subjunctive."""
        roots = (node for node in sentence.nodes if node.token.dep == "ROOT")
        return any(self._wording.is_subjunctive(root) and not self._quotes.around(root.start) for root in roots)

    def _subjunctive(
        self, sentence: Sentence, previous: Attribution | None, credit: Credit | None
    ) -> Iterator[Attribution]:
        span = sentence.span[0], sentence.span[1] - (self._text[sentence.span[1] - 1] == ".")
        if previous and self._follows(previous, span[0]):
            credit = previous.credit
        elif credit is None:
            credit = self._actor_before(sentence)
        if credit:
            yield Attribution(credit, Construction.SUBJUNCTIVE, [span])

    def _actor_before(self, sentence: Sentence) -> Credit | None:
        """Whoever acts in the paragraph's sentence before: "Ruiz wies die Kritik zurück. Sie habe …"."""
        index, paragraph_of = bisect_left(self._ends, sentence.span[1]), self._quotes.paragraph_of
        before = self._analysed.sentences[index - 1]
        if not index or paragraph_of(before.span[0]) != paragraph_of(sentence.span[0]) or self._is_reported(before):
            return None
        root = next((node for node in self._analysed.with_graph(before).nodes if node.parent is None), None)
        credit = self._credits.of_verb(root, before) if root and root.is_verb else None
        return credit if credit and all(map(is_agent, credit.speakers)) else None

    def _stands_alone(self, quote: Quote, sentence: Sentence) -> bool:
        is_first = not WORD.search(self._text, sentence.span[0], quote.start)
        return is_first or self._text[max(0, quote.start - 3) : quote.start].rstrip().endswith(".")

    def _follows(self, attribution: Attribution, offset: int) -> bool:
        return not WORD.search(self._text, self._sentence_end(attribution), offset)

    def _sentence_end(self, attribution: Attribution) -> int:
        """Where the last sentence ends that it touches with a word."""
        end = attribution.end
        if attribution.quotes and attribution.quotes[-1].end == end:
            return end
        return max(end, self._ends[min(bisect_left(self._ends, end - 2), len(self._ends) - 1)])

    def _is_by_person(self, attribution: Attribution) -> bool:
        return all("kind=person" in speaker.features for speaker in attribution.credit.speakers)
