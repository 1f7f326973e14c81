import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontomill.language.analyser import Analyser
from ontomill.language.extractors.statements.quotes import Quotes
from ontomill.model.project import Project, load_project
from ontomill.model.records import Text
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import OM, local_name

DOCUMENT = "https://news.example/a"


def statements(analyser, text, language="en"):
    """Each as "speaker | what was said", with quotations in marks and any status but asserted after it."""
    (annotation,) = analyser.annotate([Text(text, DOCUMENT, language)])
    found = []
    for event in annotation.events:
        if event.event_class in (OM + "Statement", OM + "Quotation"):
            cells = []
            for role, index in event.arguments:
                mention = annotation.mentions[index]
                words = mention.entity.label if mention.entity else mention.value
                cells.append(f"<{words}>" if local_name(role) == "quote" else words)
            found.append(" | ".join(cells) + ("" if event.stance.holds else f" ({event.stance.status})"))
    return found


@pytest.fixture(scope="module")
def analyser():
    return Analyser(Project(), load_schema(Project()), None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Demand is weak this year," said Priya Raman.', ["Priya Raman | <Demand is weak this year>"]),
        (
            'Priya Raman told reporters: "We expect a cut. It is overdue."',
            ["Priya Raman | <We expect a cut. It is overdue.>"],
        ),
        ("“We lost,” Priya Raman said. “We will try again.”", ["Priya Raman | <We lost> | <We will try again.>"]),
        (
            "Priya Raman said: “The plan has failed.\n\n“We need another one.”",
            ["Priya Raman | <The plan has failed.> | <We need another one.>"],
        ),
        ("'It isn't over,' Priya Raman said.", ["Priya Raman | <It isn't over>"]),
        ("Priya Raman said that the plant would close.", ["Priya Raman | the plant would close"]),
        ("The road is closed, police said.", ["police | The road is closed"]),
        ("According to a spokesman for Norvane, the plant is safe.", ["a spokesman for Norvane | the plant is safe"]),
        ("Priya Raman called the plan “a disgrace”.", ["Priya Raman | called the plan “a disgrace”"]),
        ("Priya Raman denied that she had lied.", ["Priya Raman | denied that she had lied"]),
        ("Priya Raman did not say that the plant would close.", ["Priya Raman | the plant would close (negated)"]),
        ("Mayor Helen Marsh arrived late. The mayor said the road was closed.", ["Helen Marsh | the road was closed"]),
        ("Helen Marsh's lawyer said the case was weak.", ["Helen Marsh's lawyer | the case was weak"]),
        ("Police said that Peter Moss told them he was ill.", ["Police | Peter Moss told them he was ill"]),
        (
            "A witness said the car was red. He added that it was fast.",
            ["A witness | the car was red", "A witness | it was fast"],
        ),
        ("Peter Moss wrote a novel and added salt to the soup.", []),
    ],
)
def test_english(analyser, text, expected):
    assert statements(analyser, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("„Wir bleiben hier“, sagte Petra Lindner.", ["Petra Lindner | <Wir bleiben hier>"]),
        ("»Das reicht nicht«, so Petra Lindner.", ["Petra Lindner | <Das reicht nicht>"]),
        ("Wie die Feuerwehr mitteilte, brannte das Dach aus.", ["die Feuerwehr | brannte das Dach aus"]),
        ("Nach Angaben der Feuerwehr brannte das Dach aus.", ["der Feuerwehr | brannte das Dach aus"]),
        ("Das Dach brannte aus. Das teilte die Feuerwehr mit.", ["die Feuerwehr | Das Dach brannte aus"]),
        (
            "Das Werk sei sicher, sagte Petra Lindner. Niemand müsse gehen. Die Hallen wurden 1990 gebaut.",
            ["Petra Lindner | Das Werk sei sicher", "Petra Lindner | Niemand müsse gehen"],
        ),
        ("Das Werk sei sicher, sagte ein Siemens-Sprecher.", ["ein Siemens-Sprecher | Das Werk sei sicher"]),
        ("Petra Lindner warnte davor, das Werk zu schließen.", ["Petra Lindner | warnte davor, das Werk zu schließen"]),
        ("Petra Lindner teilte den Kuchen.", []),
    ],
)
def test_german(analyser, text, expected):
    assert statements(analyser, text, "de") == expected


@pytest.mark.parametrize(
    ("settings", "expected"),
    [("builtin: gazetteers", []), ("rules: own.yaml", ["Priya Raman | <Demand is weak>"])],
)
def test_a_project_turns_it_off_or_replaces_it(analyser, tmp_path, monkeypatch, settings, expected):
    (tmp_path / "ontomill.yaml").write_text(settings)
    rule = "{name: said, event: om:Quotation, tree: '$say [subject ?speaker] [quote ?quote:kind=quotation]'}"
    (tmp_path / "own.yaml").write_text(f"language: en\nrules: [{rule}]")
    project = load_project(tmp_path)
    own = Analyser(project, load_schema(project), None)
    monkeypatch.setattr(own, "parse", analyser.parse)  # A model takes seconds to load.
    assert statements(own, '"Demand is weak," said Priya Raman. She said that it would recover.') == expected


PIECES = ['"', "“", "”", "„", "«", "»", "'", "''", " ", " ", ",", ".", ":", "\n\n", "(", "Ann", "she", " said "]
PIECES += [" according to ", " that ", " sagte ", " laut ", " so ", " sei ", " zufolge ", " denied ", " is late"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_quotes_are_in_order_and_hold_their_words(text):
    end = 0
    for quote in Quotes(text).all:
        assert end <= quote.start < quote.words[0] < quote.words[1] <= quote.end <= len(text)
        end = quote.end


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from(["en", "de"]))
def test_any_text_gives_statements_inside_their_evidence(analyser, text, language):
    (annotation,) = analyser.annotate([Text(text, DOCUMENT, language)])
    for event in (event for event in annotation.events if event.rule == "said"):
        said = annotation.mentions[event.arguments[-1][1]]
        assert event.sentence[0] <= said.start < said.end <= event.sentence[1]
