"""The part of `rules learn` that learns names and events, writes their models and reports on them."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from ontomill.cli.scores import print_scores
from ontomill.formats.atomic import write_whole
from ontomill.model.errors import InputError

if TYPE_CHECKING:
    from ontomill.language.evaluation.gold import Gold
    from ontomill.stages.page_stages import PageStages


def learn_models(gold: "Gold", stages: "PageStages", output: Path | None) -> dict[str, str]:
    """Gives the settings by which the rule file names the models."""
    from ontomill.language.learning.models import ENOUGH_EXAMPLES, ModelLearner, own_classes
    from ontomill.language.own_names.model_files import model_text
    from ontomill.language.parsing.models import DEFAULT_MODELS

    classes = own_classes(gold.texts)
    if not classes and not any(text.events for text in gold.texts):
        return {}
    if output is None or (output.exists() and not output.is_file()):
        if any(text.facts for text in gold.texts):
            typer.echo(
                "Names and events are not learned, because they need files of their own. Give -o FILE.", err=True
            )
            return {}
        raise InputError("Learned names and events go into files beside the rule file. Name that with -o FILE.")
    if not output.parent.is_dir():
        raise InputError("cannot be written, because its folder does not exist. Make the folder.", output)
    language, *others = sorted({text.text.language for text in gold.texts})
    if others:
        raise InputError(f"The examples are in {language} and {others[0]}. Learn each language from a file of its own.")
    paths = {key: output.with_name(f"{output.stem}-{key}s.json") for key in ("name", "event")}
    learner = ModelLearner(stages.analyser, stages.schema, lambda step: typer.echo(step, err=True))
    learned = learner.learn(gold.texts, DEFAULT_MODELS.get(language), paths["name"])
    if learned.names:
        write_whole(paths["name"], model_text(learned.names))
    if learned.events:
        learned.events.save(paths["event"])
    for title, scores in learned.scores.items():
        print_scores(title, scores, err=True)
    if learned.events:
        typer.echo(f"Events are asserted from a confidence of {learned.events.threshold}.", err=True)
    counts = Counter(iri for text in gold.texts for _, iri in text.entities or () if iri in classes)
    counts.update(event.event_class for text in gold.texts for event in text.events or ())
    if few := [f"{stages.schema.abbreviate(iri)} ({n})" for iri, n in sorted(counts.items()) if n < ENOUGH_EXAMPLES]:
        typer.echo(f"Too few examples; label {ENOUGH_EXAMPLES} or more of each: {', '.join(few)}", err=True)
    written = {key: paths[key] for key, part in (("name", learned.names), ("event", learned.events)) if part}
    return {"language": language, **{f"{key}_models": path.name for key, path in written.items()}}
