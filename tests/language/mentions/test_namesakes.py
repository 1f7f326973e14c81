import pytest


@pytest.mark.parametrize(
    ("text", "words", "label"),
    [
        ("In Auckland and all over New Zealand, Labour lost votes.", "Labour", "Labour Party (New Zealand)"),
        ("A Canadian Conservative MP spoke.", "Conservative", "Conservative Party (Canada)"),
        ("Ohio's Republican governor spoke.", "Republican", "Republican Party (United States)"),
        (
            "Kenya's National Health Service is short of nurses.",
            "National Health Service",
            "National Health Service (Kenya)",
        ),
        ("Britain's National Health Service is short of nurses.", "National Health Service", "National Health Service"),
        ("She moved to the state of Washington.", "Washington", "Washington"),
        ("He is the governor of New York.", "New York", "New York"),
        ("He is the mayor of New York.", "New York", "New York City"),
        ("Leeds striker Owen Pratt scored twice for Leeds United.", "Leeds", "Leeds United"),
        ("The mayor, Han Ji-soo, thanked the crews.", "Han Ji-soo", "Han Ji-soo"),
        ("Minister for Housing and Heritage Tamsin Orrell spoke.", "Tamsin Orrell", "Tamsin Orrell"),
    ],
)
def test_a_name_is_the_one_that_its_text_means(read, text, words, label):
    assert read(text).label(words) == label


def test_a_body_in_a_text_on_another_country_is_not_the_listed_one(read):
    name = "Environmental Protection Agency"
    assert not read(f"In Accra and across Ghana, the {name} shut mines.")[name].entity.trusted
    assert read(f"In Ohio and across the United States, the {name} shut mines.")[name].entity.trusted


@pytest.mark.parametrize(
    ("text", "words", "above"),
    [
        ("The mill is in Albany, OR, and employs forty.", "Albany", "Linn County"),
        ("A sheriff in Georgia made the arrest.", "Georgia", "United States"),
    ],
)
def test_a_place_is_settled_by_words_that_are_no_places(read, text, words, above):
    assert read(text)[words].entity.links[0][1].label == above


def test_a_german_body_has_one_name_in_every_case(read):
    found = read("Maria Keller ist Leiterin des Norddeutschen Instituts für Seefahrt.", language="de")
    assert "Norddeutsches Institut für Seefahrt" in [
        mention.entity and mention.entity.label for mention in found.mentions
    ]


def test_an_entry_with_a_dot_inside_is_found(configure, read):
    analyser = configure("gazetteers: firms.csv", {"firms.csv": "name,class\norrin.ai,Company\n"})
    assert read("Helen Marsh works for orrin.ai in Leeds.", analyser)["orrin.ai"].kind == "organization"
