"""Reads what labelling tools export, as the records of an examples file: DocBin, CoNLL or IOB, and brat."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ontomill.formats.text import decode_text, read_text
from ontomill.model.errors import InputError

MAX_EXPORT_BYTES = 256 << 20
LINE = "__line"  # the key of an item's own line, for messages

Record = dict[str, Any]
Records = Iterator[tuple[Path, int, Record]]

_TAG = re.compile(r"O|([BIESLU])[-_](.+)")
_TAGGED_LINE = re.compile(r"(?m)^\S+(?:[ \t]\S+)*[ \t|](?:O|[BIESLU]-\S+)[ \t\r]*$")
_CLINGS_LEFT = re.compile(r"[,.;:!?%)\]]+|['’]s?|n['’]t")
_BRAT_STATUSES = {"negation": "negated", "negated": "negated", "speculation": "hedged"}


def exported_records(path: Path) -> Records | None:
    """None for a file of any other format."""
    suffix = path.suffix.lower()
    if path.is_dir():
        files = sorted(each for each in path.rglob("*") if each.suffix.lower() == ".ann")
        if not files:
            raise InputError("has no .ann files. Name a folder of brat's files, or a file of examples.", path)
        return (record for file in files for record in _brat(file))
    if suffix == ".ann":
        return _brat(path)
    if suffix == ".spacy":
        return _docbin(path)
    if suffix in (".conll", ".conll2003", ".iob", ".iob2", ".bio"):
        return _conll(path)
    if suffix in (".txt", ".tsv", ""):
        opening = [line for line in read_text(path, MAX_EXPORT_BYTES)[:5000].splitlines()[:-1] if line.strip()]
        if opening and sum(bool(_TAGGED_LINE.match(line)) for line in opening) > 0.8 * len(opening):
            return _conll(path)
    return None


def _bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_EXPORT_BYTES:
            raise InputError(f"is larger than the limit of {MAX_EXPORT_BYTES >> 20} MB. Split it.", path)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}). Check the path.", path) from None


def _docbin(path: Path) -> Records:
    """A document's number stands for its line."""
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    data = _bytes(path)
    try:
        if len(zlib.decompressobj().decompress(data, MAX_EXPORT_BYTES + 1)) > MAX_EXPORT_BYTES:
            raise InputError(f"holds more than the limit of {MAX_EXPORT_BYTES >> 20} MB. Split it.", path)
        docs = list(DocBin().from_bytes(data).get_docs(Vocab()))
    except (ValueError, KeyError, TypeError, IndexError, zlib.error):
        raise InputError("is not a DocBin, or is damaged. Save it again with DocBin.to_disk.", path) from None
    for number, doc in enumerate(docs, 1):
        spans = doc.ents or [span for group in doc.spans.values() for span in group]
        entities = [{"start": span.start_char, "end": span.end_char, "type": span.label_} for span in spans]
        if doc.text.strip():
            yield path, number, {"text": doc.text, "entities": entities}


def _conll(path: Path) -> Records:
    """The first column is the word and the last its tag, in IOB, IOB2, BIOES or BILUO; or a line is `word|tag …`."""
    words: list[tuple[int, str, str]] = []
    for number, line in enumerate([*read_text(path, MAX_EXPORT_BYTES).split("\n"), ""], 1):
        cells = line.split()
        if cells and all("|" in cell for cell in cells):
            words += [(number, cell.split("|")[0] or "|", cell.rpartition("|")[2]) for cell in cells]
        elif cells and cells[0] != "-DOCSTART-" and not (cells[0].startswith("#") and not _TAG.fullmatch(cells[-1])):
            words.append((number, cells[0], cells[-1] if len(cells) > 1 else ""))
            continue
        if words:
            yield path, words[0][0], _tagged(words, path)
            words = []


def _tagged(words: list[tuple[int, str, str]], path: Path) -> Record:
    text, entities, is_open = "", list[Record](), False
    for line, word, tag in words:
        if not (parts := _TAG.fullmatch(tag)):
            raise InputError(
                f"'{tag or word}' is not a tag. End each word's line with O, B-Class or I-Class.", path, line
            )
        text += " " * (bool(text) and not text.endswith(("(", "[")) and not _CLINGS_LEFT.fullmatch(word))
        start, text = len(text), text + word
        if parts[1] and parts[1] in "IEL" and is_open and entities[-1]["type"] == parts[2]:
            entities[-1]["end"] = len(text)
        elif parts[1]:
            entities.append({"start": start, "end": len(text), "type": parts[2], LINE: line})
        is_open = parts[1] in ("B", "I")
    return {"text": text, "entities": entities}


def _brat(path: Path) -> Records:
    source = path.with_suffix(".txt")
    if not source.is_file():
        raise InputError(f"has no text. Put {source.name} beside it.", path)
    text = decode_text(_bytes(source), source)
    rows = [
        (n, line.rstrip("\r").split("\t")) for n, line in enumerate(read_text(path, MAX_EXPORT_BYTES).split("\n"), 1)
    ]
    spans: dict[str, Record] = {}
    events: dict[str, Record] = {}
    relations: list[Record] = []
    links: list[tuple[int, str, str, list[str]]] = []
    for line, cells in (row for row in rows if row[1][0].strip()):
        label, *parts = (cells[1].split() or [""]) if len(cells) > 1 else [""]
        if not label:
            raise InputError("is not a line of brat's format. Separate its id and its label with a tab.", path, line)
        if cells[0].startswith("T"):
            spans[cells[0]] = {**_brat_span(cells, text, path, line), "type": label, LINE: line}
        else:
            links.append((line, cells[0], label, parts))
    for _, key, label, _ in links:  # An event may be the value of another's role.
        if key.startswith("E") and label.partition(":")[2] in spans:
            spans[key] = spans[label.partition(":")[2]]
    entities = {key: span for key, span in spans.items() if key.startswith("T")}
    for line, key, label, parts in sorted(links, key=lambda link: not link[1].startswith("E")):
        try:
            if key.startswith("E"):
                name, _, trigger = label.partition(":")
                entities.pop(trigger, None)
                pairs = (part.rpartition(":") for part in parts)
                roles = [{**spans[target], "role": role.rstrip("0123456789")} for role, _, target in pairs]
                events[key] = {"class": name, "trigger": [spans[trigger]["start"], spans[trigger]["end"]]}
                events[key] |= {"roles": roles, LINE: line}
            elif key.startswith("R"):
                head, tail = (spans[part.rpartition(":")[2]] for part in parts)
                words = [text[each["start"] : each["end"]] for each in (head, tail)]
                relations.append({"subject": words[0], "property": label, "object": words[1]})
            elif key[0] in "AM" and label.lower() in _BRAT_STATUSES and parts and parts[0] in events:
                events[parts[0]]["status"] = _BRAT_STATUSES[label.lower()]
        except (KeyError, ValueError) as error:
            raise InputError(
                f"refers to what the file does not define ({error}). Export it again.", path, line
            ) from None
    if text.strip():
        record = {"id": path.stem, "text": text, "entities": [*entities.values()], "events": [*events.values()]}
        yield path, 1, {**record, "relations": relations}


def _brat_span(cells: list[str], text: str, path: Path, line: int) -> Record:
    """A span in pieces is read from its first character to its last."""
    pieces = [(int(start), int(end)) for start, end in re.findall(r"(\d{1,9}) (\d{1,9})(?=;|\s*$)", cells[1])]
    found, written = " ".join(text[start:end] for start, end in pieces), cells[2] if len(cells) > 2 else ""
    if not pieces or found.split() != written.split():
        advice = "Export both files again, with the same line ends."
        raise InputError(f"'{written}' is not at its offsets, where the text has '{found[:80]}'. {advice}", path, line)
    return {"start": pieces[0][0], "end": pieces[-1][1]}
