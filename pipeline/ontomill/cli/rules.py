"""The `rules` commands, and `evaluate`."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontomill.cli.learning import learn_models
from ontomill.cli.options import ModelName, ProjectFile, open_project, print_json
from ontomill.cli.scores import print_scores, print_table
from ontomill.formats.atomic import write_whole
from ontomill.formats.languages import language_code

if TYPE_CHECKING:
    from ontomill.language.evaluation.gold import Gold
    from ontomill.language.evaluation.scores import Score
    from ontomill.language.rules.engine import RuleSet
    from ontomill.model.project import Project
    from ontomill.model.records import Text
    from ontomill.model.schema import Schema
    from ontomill.stages.page_stages import PageStages

commands = typer.Typer()
rules = typer.Typer(help="List, test, explain and learn the rules that find facts in text.", no_args_is_help=True)
commands.add_typer(rules, name="rules")

RuleFiles = Annotated[
    list[Path] | None, typer.Option("--rules", metavar="FILE", help="A rule file or folder besides the project's.")
]
RuleNames = Annotated[list[str] | None, typer.Option("--rule", metavar="NAME", help="A rule's name. Repeat it.")]
Language = Annotated[
    str | None, typer.Option("--language", metavar="CODE", help="The texts' language. Default: the project's first.")
]
LabelMap = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="LABEL=PROPERTY", help="What a label of the file stands for; ^ reverses. Repeat it."),
]


@dataclass(frozen=True)
class _Session:
    project: "Project"
    schema: "Schema"
    rules: "RuleSet"
    stages: "PageStages"
    language: str

    @classmethod
    def open(cls, path: Path | None, files: list[Path] | None, model: str | None, language: str | None) -> "_Session":
        from ontomill.stages.page_stages import PageStages

        project = open_project(path)
        project = project.model_copy(update={"rules": (*project.rules, *(files or ()))})
        stages = PageStages(project, model)
        code = language_code(language or project.languages[0])
        return cls(project, stages.schema, stages.analyser.rules, stages, code)

    def read_gold(self, path: Path, labels: list[str] | None, needs_classes: bool = False) -> "Gold":
        from ontomill.language.evaluation.gold import read_gold, read_meanings
        from ontomill.language.own_names.finder import label_classes

        meanings, classes = read_meanings(labels or [], self.schema), label_classes(self.project, self.schema)
        return read_gold(path, self.schema, self.language, meanings, classes, needs_classes)

    def read_texts(self, sources: list[str]) -> Iterator["Text"]:
        from ontomill.sources.reading import read_sources
        from ontomill.stages.reading import Reading

        for page in read_sources(sources):
            reading = self.stages.read(page)
            if isinstance(reading, Reading) and reading.text:
                yield reading.text
            else:
                reason = reading.not_analysed if isinstance(reading, Reading) else reading.reason
                typer.echo(f"{page.origin}: not analysed: {reason or 'no text'}", err=True)


@rules.command("list")
def list_rules(project: ProjectFile = None, files: RuleFiles = None) -> None:
    """List the rules, with what each states and its confidence."""
    session = _Session.open(project, files, None, None)
    rows = [
        (rule.language, rule.name, session.schema.abbreviate(rule.term), f"{rule.confidence:.2f}", rule.file.path.name)
        for rule in session.rules.rules
    ]
    print_table(["language", "rule", "states", "confidence", "file"], rows)


@rules.command()
def test(
    files: Annotated[list[Path] | None, typer.Argument(metavar="[FILE]...", help="Rule files or folders.")] = None,
    names: RuleNames = None,
    project: ProjectFile = None,
    model: ModelName = None,
) -> None:
    """Run the examples of the rules in these files, or of all rules for the project's languages."""
    from ontomill.language.rules.examples import run_examples
    from ontomill.language.rules.files import rule_paths

    session = _Session.open(project, files, model, None)
    chosen = session.rules.named(names) if names else session.rules.rules
    if files:
        paths = rule_paths(files)
        chosen = [rule for rule in chosen if rule.file.path in paths]
    else:
        usable = {rule for language in session.project.languages for rule in session.rules.rules_for(language)}
        chosen = [rule for rule in chosen if rule in usable] or chosen
    results = run_examples(session.rules, chosen, session.stages.analyser, session.language)
    failed = [result for result in results if not result.passed]
    _print_lines(line for result in failed for line in (f"{result.rule}: {result.text}", f"  {result.problem}"))
    _print_lines(f"{rule.name}: has no examples" for rule in chosen if not rule.examples)
    typer.echo(f"{len(chosen)} rules, {len(results)} examples, {len(failed)} failed")
    raise typer.Exit(1 if failed else 0)


@rules.command()
def explain(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A sentence or a few, or a file that holds them.")],
    names: RuleNames = None,
    files: RuleFiles = None,
    language: Language = None,
    project: ProjectFile = None,
    model: ModelName = None,
) -> None:
    """Show each sentence's tree and the rules that match it. With --rule, also why that rule's patterns do not."""
    from ontomill.language.learning.corpus import analyse
    from ontomill.language.rules import explanation
    from ontomill.language.rules.reports import explanation_lines
    from ontomill.model.records import Text

    session = _Session.open(project, files, model, language)
    session.rules.named(names or [])
    texts = session.read_texts([text]) if _is_file(text) else [Text(text, "urn:ontomill:example", session.language)]
    for analysed in analyse(session.stages.analyser, texts):
        for sentence in explanation.explain(session.rules, analysed.parsed, analysed.mentions, names or []):
            _print_lines(explanation_lines(sentence))


@rules.command()
def learn(
    examples: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="Labelled texts: JSON Lines, a table, DocBin, CoNLL or brat. With --corpus, seed facts.",
        ),
    ],
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: print it.")] = None,
    corpus: Annotated[list[str] | None, typer.Option(metavar="SOURCE", help="Pages to look for the seeds in.")] = None,
    name: Annotated[str | None, typer.Option("--property", metavar="NAME", help="Learn this property only.")] = None,
    min_precision: Annotated[float, typer.Option(min=0, max=1, help="The least precision of a pattern.")] = 0.75,
    min_support: Annotated[int | None, typer.Option(min=1, help="The fewest sentences behind a pattern.")] = None,
    labels: LabelMap = None,
    language: Language = None,
    project: ProjectFile = None,
    model: ModelName = None,
) -> None:
    """Learn facts, names and events from labelled texts, or facts from seeds and a corpus."""
    from ontomill.language.evaluation.gold import read_seeds
    from ontomill.language.learning.corpus import analyse
    from ontomill.language.learning.covering import Settings
    from ontomill.language.learning.supervision import learn_from_labels, learn_from_seeds
    from ontomill.language.learning.writing import rule_file_text
    from ontomill.model.errors import InputError, OntomillError

    session = _Session.open(project, None, model, language)
    try:
        only = name and session.schema.resolve_property(name)
    except ValueError as error:
        raise InputError(f"--property: {error}") from None
    settings = Settings(min_precision, min_support, only)
    models: dict[str, str] = {}
    if corpus:
        seeds = read_seeds(examples, session.schema, only)
        results = learn_from_seeds(
            seeds, analyse(session.stages.analyser, session.read_texts(corpus)), session.rules, settings
        )
    else:
        gold = session.read_gold(examples, labels, needs_classes=True)
        if not only:
            models = learn_models(gold, session.stages, output)
        texts = analyse(session.stages.analyser, (labelled.text for labelled in gold.texts))
        has_facts = any(labelled.facts for labelled in gold.texts)
        results = learn_from_labels(gold, texts, session.rules, settings) if has_facts or not models else []
    for learned in results:
        found = (
            f"{len(learned.rules)} rules find {learned.covered()} of the {learned.facts} facts that a sentence holds"
        )
        typer.echo(f"{session.schema.abbreviate(learned.property)}: {found}", err=True)
    if not models and not any(learned.rules for learned in results):
        raise OntomillError(
            "No rule was learned. Add sentences that name both ends of a fact, or lower --min-precision or "
            "--min-support. `ontomill rules explain` shows whether the names are recognised."
        )
    taken = (rule.name for rule in session.rules.rules if output is None or rule.file.path != output.resolve())
    content = rule_file_text(results, session.schema, taken, models)
    if output:
        write_whole(output, content)
    else:
        typer.echo(content, nl=False)


@commands.command()
def evaluate(
    gold_file: Annotated[Path, typer.Argument(metavar="GOLD", help="Labelled texts, in any format of `rules learn`.")],
    errors: Annotated[int, typer.Option(min=0, metavar="N", help="How many errors to list.")] = 50,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores and all errors as JSON.")] = False,
    labels: LabelMap = None,
    files: RuleFiles = None,
    language: Language = None,
    project: ProjectFile = None,
    model: ModelName = None,
) -> None:
    """Score entities, facts, events and statements against labelled texts, and list the errors."""
    from ontomill.language.evaluation import scores as evaluation
    from ontomill.language.learning.corpus import TEXTS_PER_BATCH

    session = _Session.open(project, files, model, language)
    gold = session.read_gold(gold_file, labels)
    texts = [labelled.text for labelled in gold.texts]
    batches = (texts[start : start + TEXTS_PER_BATCH] for start in range(0, len(texts), TEXTS_PER_BATCH))
    annotations = (annotation for batch in batches for annotation in session.stages.analyser.annotate(batch))
    result = evaluation.evaluate(gold, annotations, session.schema)
    sections = {"entities": result.entities, "facts": result.facts, "rules": result.rules}
    sections |= {"events": result.events, "roles": result.roles}
    if as_json:
        scores = {title: {name: _figures(part[name]) for name in sorted(part)} for title, part in sections.items()}
        print_json({**scores, "errors": [asdict(mistake) for mistake in result.mistakes]})
        return
    for title in ("entities", "facts", "events", "roles"):
        print_scores(title, sections[title])
    if result.rules:
        rows = [(name, score.found, f"{score.precision:.3f}") for name, score in sorted(result.rules.items())]
        print_table(["rule", "found", "precision"], rows)
    # Errors in facts come first: they are what rules can mend.
    for mistake in sorted(result.mistakes, key=lambda each: -len(each.words))[:errors]:
        rule = f" ({mistake.rule})" if mistake.rule else ""
        claim = f"{mistake.document}: {mistake.problem} {mistake.label}: {' | '.join(mistake.words)}{rule}"
        _print_lines([claim, f"  {mistake.sentence}"])
    if len(result.mistakes) > errors:
        typer.echo(f"{len(result.mistakes) - errors} more errors; see --errors and --json.")


def _is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except OSError:  # a sentence can be too long for a file name
        return False


def _figures(score: "Score") -> dict[str, float]:
    ratios = {"precision": score.precision, "recall": score.recall, "f1": score.f1}
    return {**asdict(score), **{name: round(value, 4) for name, value in ratios.items()}}


def _print_lines(lines: Iterable[str]) -> None:
    from ontomill.kb.sparql.results import one_line

    for line in lines:
        typer.echo(one_line(line))
