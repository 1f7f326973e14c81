"""What programs may rely on. A later release may add to these lists, and may not take anything from them."""

import inspect
import subprocess
import sys

import typer

import ontomill
from ontomill.cli.app import app

COMMANDS = """
annotate SOURCES --column --model --project
backup TARGET --kb
changes --format --kb --limit --output --since --watch -o
check --dl --json --kb --max-sources
discover SOURCES --method --output --region -o
evaluate GOLD_FILE --errors --json --language --map --model --project --rules
events --all --as-of --class --entity --format --kb --limit --output --since --site --until -o
explain SUBJECT PREDICATE OBJECT --json --kb --max-sources
export --kb --output --stated --tables -o
extract SOURCES --delay --embedded --follow --format --full-links --host --max-pages --render --wrapper
facts --all --as-of --class --entity --format --kb --limit --output --since --site --until -o
forget DOCUMENTS --before --dry-run --kb --older-than --site
graph central --by --class --json --kb --limit
graph communities --json --kb --limit
graph path START END --json --kb --via-documents
graph timeline ENTITY --by --json --kb
graph together ENTITY --class --json --kb --limit
init FOLDER
learn EXAMPLES --method --output --rows --unlabelled -o
load FILES --graph --import --kb
pack --kb
push URL --all --kb --token
query SPARQL --format --kb --stated --w3c
repair SOURCES --examples --output --wrapper -o
rules explain TEXT --language --model --project --rule --rules
rules learn EXAMPLES --corpus --language --map --min-precision --min-support --model --output --project --property -o
rules list --project --rules
rules test FILES --model --project --rule
run SOURCES --cluster --column --delay --kb --keep-parses --model --project --workers
search WORDS --class --entity --json --kb --limit --relation --since --site --target --until
serve --allow-host --allow-origin --host --kb --port --project --query-timeout
statements --all --as-of --class --entity --format --kb --limit --output --since --site --until -o
stats --json --kb
unpack --kb
"""

EXPORTS = "Document Event Fact InputError KnowledgeBase Mention OntomillError Pipeline Wrapper learn run"

CALLS = """
run(sources=(), *, kb, project=None, workers=None, cluster=None, model=None, delay=None, columns=None,
    keep_parses=None)
KnowledgeBase(folder=None, *, read_only=False)
.backup(folder)
.changes(watch=None, *, since=None)
.check()
.close()
.conflicts()
.decisions(name)
.events(entity=(), *, event_class=None, site=None, since=None, until=None, as_of=None, everything=False, limit=None)
.explain(subject, predicate, object)
.export(path, *, stated=False)
.export_tables(folder, format='csv')
.facts(entity=(), *, entity_class=None, site=None, since=None, until=None, as_of=None, everything=False, limit=None)
.forget(document)
.load(path, graph=None, *, imports=None)
.query(sparql, *, stated=False)
.search_documents(words='', *, entities=(), entity_class=None, relation=None, target=None, since=None, until=None,
    site=None, limit=20)
.search_entities(name='', *, entity_class=None, relation=None, target=None, limit=20)
.statements(entity=(), *, entity_class=None, site=None, since=None, until=None, as_of=None, everything=False,
    limit=None)
.stats()
.to_networkx(*, stated=True)
.to_owlready()
.to_rdflib()
Pipeline(project=None, *, nlp=None, extractors=())
.annotate(text)
.annotate_many(texts)
learn(examples, *, method='auto', unlabelled=())
Fact(subject, property, object, *, confidence=0.9, status='asserted', rule='', sentence='')
Event(event_class, trigger, arguments=(), *, confidence=0.9, status='asserted', rule='', sentence='')
Wrapper.extract(html, *, url=None)
Wrapper.load(path)
Wrapper.save(path)
Document.mention(start, end, entity_class=None)
Document.to_dict()
"""


def commands(command, path=()):
    for name, member in getattr(command, "commands", {}).items():
        yield from commands(member, (*path, name))
    if not hasattr(command, "commands"):
        arguments = [p.name.upper() for p in command.params if not p.opts[0].startswith("-")]
        flags = [flag for p in command.params for flag in p.opts if flag.startswith("-")]
        yield " ".join([*path, *arguments, *sorted(flags)])


def call(name, function):
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"]
    return f"{name}{inspect.Signature(bare)}"


def calls():
    yield call("run", ontomill.run)
    yield call("KnowledgeBase", ontomill.KnowledgeBase.__init__)
    yield from methods(ontomill.KnowledgeBase)
    yield call("Pipeline", ontomill.Pipeline.__init__)
    yield from methods(ontomill.Pipeline)
    for name in ("learn", "Fact", "Event"):
        yield call(name, getattr(ontomill, name))
    yield from methods(ontomill.Wrapper, "Wrapper")
    yield from methods(ontomill.Document, "Document")


def methods(kind, prefix=""):
    for name, method in inspect.getmembers(kind, callable):
        if not name.startswith("_"):
            yield call(f"{prefix}.{name}", method)


def test_the_package_exports():
    assert ontomill.__all__ == EXPORTS.split()
    assert all(getattr(ontomill, name).__name__ == name for name in ontomill.__all__)
    assert issubclass(ontomill.InputError, ontomill.OntomillError)


def test_the_functions_and_methods():
    assert " ".join(calls()).split() == CALLS.split()


def test_the_commands_and_flags():
    assert sorted(commands(typer.main.get_command(app))) == COMMANDS.strip().splitlines()


def test_help_imports_no_heavy_library():
    program = "from ontomill.cli.app import main; main()"
    done = subprocess.run([sys.executable, "-X", "importtime", "-c", program, "--help"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "Commands:" in done.stdout
    assert "typer" in imported
    assert not imported & {"spacy", "numpy", "rdflib", "lxml", "pyoxigraph"}


def test_output_is_utf_8_whatever_the_terminal(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    (tmp_path / "a.html").write_text("<meta charset=utf-8><title>Žďár</title>", encoding="utf-8")
    assert "Žďár" in cli("extract", "a.html").stdout
