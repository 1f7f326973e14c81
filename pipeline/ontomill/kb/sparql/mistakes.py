"""Finds the mistake in a query. The parser tells only how far it read, which may be lines past the cause."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import islice

import pyoxigraph as ox

from ontomill.model.errors import InputError

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\r\n]*)|"{3}(?:[^\\]|\\.)*?"{3}|'{3}(?:[^\\]|\\.)*?'{3}|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
    r"""|(?P<iri><[^\s<>"{}]*>)|(?P<variable>[?$]\w+)|(?P<name>(?:[^\W\d_][\w.-]*)?:(?:[\w:%-]|\\.|\.(?=\w))*)"""
    r"|[\w-]+|[^ \t\r\n]",
    re.DOTALL,
)
_PARSER_ERROR = re.compile(r"error at (\d+):(\d+): (.*)", re.DOTALL)
_PASTED_CHARACTER = re.compile("[\u00a0\u2000-\u200b\u2018\u2019\u201c-\u201e]")
_UPDATE = re.compile(r"^\s*(insert|delete|load|clear|drop|create|copy|move|add|with)\b", re.IGNORECASE | re.MULTILINE)
_AGGREGATES = {"count", "sum", "min", "max", "avg", "sample", "group_concat"}
_LOOKAHEAD = 24  # characters; more than the longest keyword, which the parser reads whole before it compares
_MAX_TRIALS = 20
_MAX_SHOWN = 200  # characters of a line

Token = re.Match[str]
Mistake = tuple[int, str]  # an offset in the query, and the cause


def tokens_of(sparql: str) -> list[Token]:
    """`lastgroup` tells an "iri", a "variable" and a prefixed "name"."""
    return [token for token in _TOKEN.finditer(sparql) if token.lastgroup != "comment"]


def explained(error: SyntaxError, sparql: str, origin: str, prefixes: Mapping[str, str]) -> InputError:
    if not (tokens := tokens_of(sparql)):
        return InputError("is empty. Start with SELECT, ASK, CONSTRUCT or DESCRIBE.", origin)
    if _UPDATE.search(sparql):
        return InputError("updates are not accepted. Change facts with `ontomill load` and `forget`.", origin)
    offset, cause = next(_mistakes(sparql, tokens, error.msg, prefixes))
    start = sparql.rfind("\n", 0, offset) + 1
    line, column = sparql[start:].partition("\n")[0].rstrip().replace("\t", " "), offset - start + 1
    skipped = max(column - _MAX_SHOWN // 2, 0) if len(line) > _MAX_SHOWN else 0
    shown = f"  {line[skipped : skipped + _MAX_SHOWN]}\n  {'^':>{column - skipped}}"
    return InputError(
        f"not valid SPARQL at column {column}: {cause}\n{shown}", origin, sparql.count("\n", 0, start) + 1
    )


def _mistakes(sparql: str, tokens: list[Token], message: str, prefixes: Mapping[str, str]) -> Iterator[Mistake]:
    """The surest first."""
    words = [token[0].lower() for token in tokens]
    declared = {*prefixes, *(tokens[at + 1][0][:-1] for at, word in enumerate(words[:-1]) if word == "prefix")}
    for token, before in zip(tokens, ["", *words], strict=False):
        if _PASTED_CHARACTER.fullmatch(token[0]):
            name = unicodedata.name(token[0]).lower()
            yield token.start(), f"it has a {name}, as text from a web page may. Type that again"
        prefix = token[0].partition(":")[0]
        if token.lastgroup == "name" and prefix not in declared and before != "prefix":
            yield token.start(), f"the prefix '{prefix}:' is not declared. Add a PREFIX line for it"
    is_balanced = all(words.count(left) == words.count(right) for left, right in ("{}", "()"))
    for start in (at for at, word in enumerate(words) if word == "select" and is_balanced):
        yield from _in_projection(tokens, words, start, message)
    named = (tokens[at + 1] for at, word in enumerate(words[:-1]) if word == "as")
    for token in islice(named, _MAX_TRIALS):
        if _failure(f"{sparql[: token.end()]}_renamed{sparql[token.end() :]}", prefixes) is None:
            yield token.start(), f"{token[0]} has a value already. Give this one another name"
    yield _unexpected(sparql, tokens, prefixes)


def _in_projection(tokens: list[Token], words: list[str], start: int, message: str) -> Iterator[Mistake]:
    """What is wrong between one SELECT and its pattern."""
    end = next((at for at in range(start, len(words)) if words[at] in ("{", "where", "from")), len(words))
    if end == len(words):
        return
    grouped, depth = _grouped_by(words, end), 0
    aggregated_at: int | None = None
    has_groups = grouped is not None or not _AGGREGATES.isdisjoint(words[start:end])
    seen = set[str]()
    for at in range(start + 1, end):
        token, word = tokens[at], words[at]
        if not depth and word not in ("(", "*", "distinct", "reduced") and token.lastgroup != "variable":
            yield token.start(), "list variables with spaces between them, and write an expression as (… AS ?name)"
        depth += (word == "(") - (word == ")")
        if word in _AGGREGATES and aggregated_at is None:
            aggregated_at = depth
        elif word == ")" and depth == aggregated_at:
            aggregated_at = None
        elif word == "*" and not depth and "SELECT *" in message:
            if has_groups:
                yield token.start(), "with GROUP BY, name the variables instead of *"
            elif stray := next(
                (tokens[later] for later in range(end, len(words)) if words[later] in _AGGREGATES), None
            ):
                yield stray.start(), f"{stray[0]} belongs in SELECT or HAVING"
        elif token.lastgroup == "variable" and aggregated_at is None:
            is_result = not depth or words[at - 1] == "as"
            if is_result and word in seen:
                yield token.start(), f"{token[0]} is selected twice"
            if has_groups and words[at - 1] != "as" and word not in {*(grouped or ()), *seen}:
                remedy = f"Add GROUP BY {token[0]} after the closing brace" if grouped is None else "Add it to GROUP BY"
                yield token.start(), f"{token[0]} is neither grouped nor aggregated. {remedy}"
            seen.update([word] if is_result else [])


def _grouped_by(words: list[str], start: int) -> list[str] | None:
    """The words of the GROUP BY clause that follows the next pattern."""
    depth = 0
    for at in range(start, len(words)):
        depth += (words[at] == "{") - (words[at] == "}")
        if words[at] == "}" and not depth:
            rest = words[at + 1 :]
            end = next((n for n, word in enumerate(rest) if word in ("having", "order", "limit", "}")), len(rest))
            return rest[2:end] if rest[:1] == ["group"] else None
    return None


def _unexpected(sparql: str, tokens: list[Token], prefixes: Mapping[str, str]) -> Mistake:
    """With room after each word, the parser stops within the word that it cannot take."""
    spaced, starts = "", []
    for token, previous in zip(tokens, [None, *tokens], strict=False):
        if previous is None or token.start() > previous.end():
            spaced += " " * _LOOKAHEAD
            starts.append((len(spaced), token))
        spaced += token[0].replace("\n", " ")
    stopped = _failure(spaced + " " * 2 * _LOOKAHEAD, prefixes)
    if stopped is None:
        return tokens[0].start(), "something in it cannot be read"
    if stopped >= len(spaced) + 2 * _LOOKAHEAD:
        return tokens[-1].start(), "the query ends too soon, or lacks a '}' or ')'"
    token = next((token for start, token in reversed(starts) if start <= stopped), tokens[0])
    before = sparql[: token.start()]
    is_first = "\n" in before and not before.rpartition("\n")[2].strip()
    where = "at the end of the line before" if is_first else "before it"
    return token.start(), f"unexpected text here, or a missing '.', '}}' or ')' {where}"


def _failure(sparql: str, prefixes: Mapping[str, str]) -> int | None:
    """The column at which parsing stops, from 0. SERVICE is misspelt, so that no trial can open a connection."""
    try:
        ox.Store().query(re.sub("(?i)(?<=ser)v(?=ice)", "x", sparql), prefixes=dict(prefixes), base_iri="urn:trial")
    except SyntaxError as error:
        found = _PARSER_ERROR.match(error.msg)
        return int(found[2]) - 1 if found else 0
    except (RuntimeError, UnicodeError):
        return 0
    return None
