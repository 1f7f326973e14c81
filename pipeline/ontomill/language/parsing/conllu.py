"""Reads CoNLL-U, so that any Universal Dependencies parser can stand in for spaCy."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from ontomill.language.syntax import NameSpan, ParsedText, Token
from ontomill.model.errors import PageError

_COLUMN_COUNT = 10
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_COMMENT = re.compile(r"#\s*(text(?=\s*=)|newpar\b|newdoc\b)\s*=?(.*)")
_NAME_TAG = re.compile(r"(?:^|\|)(?:NER|NE|ner|name)=([BILUES])-([^|]+)")
_CLITICS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "PUNCT"})
_BLANKS = re.compile(r"\s*")


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    id: str
    form: str
    lemma: str
    pos: str
    tag: str
    morph: str
    head: str
    dep: str
    enhanced_deps: str
    misc: str


@dataclass(slots=True)
class _Sentence:
    text: str = ""
    opens_paragraph: bool = False
    rows: list[_Row] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Written:
    """A token as the text spells it, and the words that it stands for: Spanish "del" is "de" and "el"."""

    row: _Row
    words: list[_Row]

    @property
    def space_after(self) -> str:
        return "" if "SpaceAfter=No" in self.row.misc.split("|") else " "


def read_conllu(content: str, language: str) -> ParsedText:
    """The text is that of the `# text` comments; where one is missing, it is put together from the tokens."""
    pieces: list[str] = []
    tokens: list[Token] = []
    sentences: list[range] = []
    words: list[_Row] = []
    names: list[NameSpan] = []
    length, separator = 0, ""
    for sentence in _read_sentences(content):
        written = _group_words(sentence.rows)
        text = sentence.text or "".join(token.row.form + token.space_after for token in written).rstrip()
        if pieces and sentence.opens_paragraph:
            separator = "\n\n"
        first = len(tokens)
        for word, start, end in _place_words(written, text):
            tokens.append(_token(word, len(tokens), first, text[start:end], length + len(separator) + start))
            words.append(word)
        sentences.append(range(first, len(tokens)))
        _check_tree(tokens[first:], words[first:])
        names += _read_names(written, first)
        pieces += separator, text
        length += len(separator) + len(text)
        separator = written[-1].space_after
    return ParsedText("".join(pieces), language, tokens, sentences, names)


def _malformed(line: int, problem: str) -> PageError:
    return PageError("malformed CoNLL-U", f"line {line}: {problem}")


def _read_sentences(content: str) -> Iterator[_Sentence]:
    sentence = _Sentence()
    for number, line in enumerate([*re.split(r"\r\n|\r|\n", content.removeprefix("\ufeff")), ""], start=1):
        line = line.strip()
        if not line:
            if sentence.rows:
                yield sentence
                sentence = _Sentence()
        elif not line.startswith("#"):
            sentence.rows.append(_read_row(line, number))
        elif comment := _COMMENT.match(line):
            if comment[1] == "text":
                sentence.text = comment[2].strip()
            else:
                sentence.opens_paragraph = True


def _read_row(line: str, number: int) -> _Row:
    cells = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
    if len(cells) != _COLUMN_COUNT:
        raise _malformed(number, f"a word needs {_COLUMN_COUNT} columns with tabs between them, not {len(cells)}.")
    if not cells[1]:
        raise _malformed(number, "the FORM column is empty.")
    return _Row(number, *cells)


def _group_words(rows: list[_Row]) -> list[_Written]:
    written: list[_Written] = []
    expected, last_covered = 1, 0
    for row in rows:
        parts = _ID.fullmatch(row.id)
        if parts and parts[2] == ".":  # an empty node, which only the enhanced graph has
            continue
        if not parts or int(parts[1]) != expected:
            raise _malformed(row.line, f"ID {expected} should come next. A sentence ends with an empty line.")
        if parts[2] and (int(parts[3]) <= expected or expected <= last_covered):
            raise _malformed(row.line, "a range of IDs must cover two or more words that no other range covers.")
        if expected > last_covered:
            written.append(_Written(row, []))
            last_covered = int(parts[3] or expected)
        if not parts[2]:
            written[-1].words.append(row)
            expected += 1
    if expected <= last_covered or not written:
        raise _malformed(rows[-1].line, f"the sentence ends before its word {expected}.")
    return written


def _place_words(written: list[_Written], text: str) -> Iterator[tuple[_Row, int, int]]:
    """Words that do not spell their token when joined each get the whole token as their place."""
    end = 0
    for token in written:
        blanks = _BLANKS.match(text, end)
        start = blanks.end() if blanks else end
        end = start + len(token.row.form)
        if text[start:end].split() != token.row.form.split():
            raise _malformed(token.row.line, f"`# text` has '{text[start:end]}' for this token. Make them agree.")
        are_spelled_out = "".join(word.form for word in token.words) == token.row.form
        word_ends = accumulate(len(word.form) for word in token.words)
        for word, word_end in zip(token.words, word_ends, strict=True):
            yield (word, start + word_end - len(word.form), start + word_end) if are_spelled_out else (word, start, end)
    if end < len(text):
        raise _malformed(written[-1].row.line, "`# text` goes on after this last token. Is the file cut short?")


def _token(word: _Row, index: int, sentence_first: int, text: str, start: int) -> Token:
    if not re.fullmatch(r"[0-9]{1,9}", word.head):
        raise _malformed(word.line, "HEAD must be a word's ID, or 0 for the root. Run a dependency parser first.")
    pos, tag, morph, dep = ("" if cell == "_" else cell for cell in (word.pos, word.tag, word.morph, word.dep))
    lemma = word.form if word.lemma == "_" else word.lemma
    if int(word.head) == 0:
        return Token(index, text, start, lemma, pos, tag, morph, "ROOT", index)
    return Token(index, text, start, lemma, pos, tag, morph, dep, sentence_first + int(word.head) - 1)


def _check_tree(tokens: list[Token], words: list[_Row]) -> None:
    heads = {token.index: token.head for token in tokens}
    rooted = {token.index for token, word in zip(tokens, words, strict=True) if int(word.head) == 0}
    for token, word in zip(tokens, words, strict=True):
        if token.head not in heads:
            raise _malformed(word.line, f"HEAD is {word.head}, but the sentence has {len(words)} words.")
    for token, word in zip(tokens, words, strict=True):
        path, index = set(), token.index
        while index not in rooted:
            if index in path:
                raise _malformed(word.line, "the heads above this word form a cycle. They must lead to HEAD 0.")
            path.add(index)
            index = heads[index]
        rooted |= path


def _read_names(written: list[_Written], first: int) -> list[NameSpan]:
    """From tags such as `NER=B-PER` in the MISC column, in the BIO, BILUO or BIOES scheme.

    Stanza tags a multiword token and not its words. The clitics at a name's ends, as in "Keller's", are left out.
    """
    names: list[NameSpan] = []
    clitics: set[int] = set()
    index, open_label = first, None
    for token in written:
        shared = None if any(_NAME_TAG.search(word.misc) for word in token.words) else _NAME_TAG.search(token.row.misc)
        if shared:
            clitics.update(at for at, word in enumerate(token.words, index) if word.pos in _CLITICS)
        tags = [(shared, len(token.words))] if shared else [(_NAME_TAG.search(word.misc), 1) for word in token.words]
        for tag, length in tags:
            if tag:
                is_continued = tag[1] in "ILE" and tag[2] == open_label
                names.append(NameSpan(names.pop().first if is_continued else index, index + length, tag[2]))
            index, open_label = index + length, tag[2] if tag and tag[1] in "BI" else None
    return [_without(clitics, name) for name in names]


def _without(clitics: set[int], name: NameSpan) -> NameSpan:
    kept = [index for index in range(name.first, name.stop) if index not in clitics]
    return NameSpan(kept[0], kept[-1] + 1, name.label) if kept else name
