import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.model.vocabulary import OM, local_name


def test_titles_articles_and_possessives_stay_outside_names(read):
    found = read("The Tarrow Group's chief financial officer, Dr. Maria Keller, met Norvane CEO David Okafor.")
    assert found.names("person") == ["Maria Keller", "David Okafor"]
    assert found.names("organization") == ["Tarrow Group", "Norvane"]
    assert [found[words].kind for words in ("chief financial officer", "CEO")] == ["position", "position"]


def test_a_name_has_one_kind_throughout_its_document(read):
    found = read("Ellen Washington opened the plant. Washington said it would grow. Investors like Washington.")
    assert {mention.entity.label for mention in found.mentions if mention.form == "name"} == {"Ellen Washington"}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Brightwell Foods Ltd", "Company"),
        ("University of Halden", "EducationalOrganization"),
        ("Farmers Unity Party", "PoliticalParty"),
        ("Reuters", "NewsOrganization"),
        ("Leeds", "City"),
        ("Ontario", "Province"),
        ("Lake Tarrow", "BodyOfWater"),
    ],
)
def test_a_mention_gets_its_most_specific_class(read, name, expected):
    assert local_name(read(f"She wrote a report about {name} last year.")[name].entity.classes[0]) == expected


def test_a_title_marks_a_person_who_shares_a_firms_name(read):
    found = read("Mr Porsche declined to comment. Sales of Nokia and Boeing fell.")
    assert (found.names("person"), found.names("organization")) == (["Porsche"], ["Nokia", "Boeing"])


def test_a_description_gives_the_class(read):
    assert read("Norvane, a software company, hired staff.")["Norvane"].entity.classes == (OM + "Company",)


@pytest.mark.parametrize(
    "text",
    [
        "Of course it rained.",
        "Nice weather is rare here.",
        "Reading is good for children.",
        "Mobile phones are banned in class.",
        "The vote will be held in March.",
    ],
)
def test_ordinary_words_are_not_places(read, text):
    assert read(text).names("location") == []


@pytest.mark.parametrize(
    ("text", "name", "above"),
    [
        ("She flew to Nice in France.", "Nice", "France"),
        ("He was born in Reading and moved to London.", "Reading", "England"),
        ("The ship left Mobile, Alabama, at dawn.", "Mobile", "Alabama"),
        ("They live in Paris.", "Paris", "France"),
        ("They live in Paris, Texas.", "Paris", "Texas"),
        ("The storm hit Portland before it moved across Maine to Bangor.", "Portland", "Maine"),
        ("The storm hit Portland.", "Portland", "Oregon"),
        ("She was born in Springfield, Ill., in 1950.", "Springfield", "Illinois"),
        ("It snowed in Atlanta and across Georgia.", "Georgia", "United States"),
    ],
)
def test_places_are_chosen_by_their_neighbours_and_then_by_size(read, text, name, above):
    place, hierarchy = read(text)[name].entity, []
    assert place.trusted
    assert place.same_as[0].startswith("https://sws.geonames.org/")
    while place.links:
        ((predicate, place),) = place.links
        assert predicate == OM + "subRegionOf"
        hierarchy.append(place.label)
    assert above in hierarchy


def test_a_place_with_many_equal_namesakes_is_not_guessed(read):
    place = read("The school in Springfield reopened.")["Springfield"].entity
    assert not place.trusted
    assert place.same_as == ()


def test_demonyms_and_abbreviations_name_the_country(read):
    found = read("The British envoy left the U.K. for the Philippines, and Germans followed.")
    assert (found["British"].form, found.iri("British")) == ("adjective", found.iri("U.K."))
    assert (found["Philippines"].form, found.label("Germans")) == ("name", "Germany")


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("They asked about the Latvian shipping company Daugmala.", "Daugmala", "organization"),
        ("Corley president Owen Pratt would not be drawn.", "Corley", "organization"),
        ("Brandwell, based in Akron, Ohio, weaves hotel linen.", "Brandwell", "organization"),
        ("A neighbour swore that Voss, in a rage, killed Lincoln.", "Lincoln", "person"),
        ("The mural was painted by Helen Marsh, a Tacoma native.", "Tacoma", "location"),
        ("Fires spread in the Amazon.", "Amazon", "location"),
        ("Fire broke out at the Amazon warehouse.", "Amazon", "organization"),
        ("He is a coordinator at Observatório do Clima.", "Observatório do Clima", "organization"),
        ("Interim MARTA Police Chief Owen Pratt spoke.", "MARTA Police", "organization"),
        ("Priya Raman, Head of Research at Halden Bank, spoke.", "Research", None),
        ("Apple replaced its MagSafe connector.", "MagSafe", None),
    ],
)
def test_the_words_beside_a_name_tell_its_kind(read, text, name, kind):
    mention = read(text).get(name)
    assert (mention and mention.kind) == kind


@pytest.mark.parametrize(
    ("text", "name", "label"),
    [
        ("The jet left Tarrow Air Force Base, Md., at noon.", "Md.", "Maryland"),
        ("A helicopter crashed in Logar province south of the capital.", "Logar province", "Logar Province"),
        ("Aid did not reach Gaza.", "Gaza", "Gaza Strip"),
        ("Aid did not reach Gaza City.", "Gaza City", "Gaza City"),
    ],
)
def test_regions_as_the_news_writes_them(read, text, name, label):
    assert read(text).label(name) == label


@pytest.mark.parametrize("line", ["Toronto FC", "Tehran Times", "Houston TX"])
def test_a_short_line_that_opens_with_a_city_is_not_always_a_source_line(read, line):
    assert not {"FC", "Times", "TX"} & set(read(line).names("organization"))


def test_products_and_laws_are_not_organizations(read):
    found = read("Apple sells the Apple Pencil Pro despite the Clean Water Act.")
    assert found.names("organization") == ["Apple"]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("de", "Siemens-Chef Jonas Brandt lebt in München.", {"Siemens": "Siemens", "München": "Munich"}),
        ("de", "Maria Keller kam. Kellers Reise führte nach Italien.", {"Kellers": "Maria Keller", "Italien": "Italy"}),
        ("es", "Ana Ruiz viajó de Alemania a Nueva York.", {"Ana Ruiz": "Ana Ruiz", "Nueva York": "New York City"}),
        ("ja", "山田太郎氏は東京と米国を訪れた。", {"山田太郎": "山田太郎", "東京": "Tokyo", "米国": "United States"}),
    ],
)
def test_other_languages_name_the_same_entities(read, language, text, expected):
    if language == "ja":
        pytest.importorskip("sudachipy")
    found = read(text, language=language)
    assert {words: found.label(words) for words in expected} == expected


def conllu(*rows):
    lines = (
        f"{n}\t{form}\t{lemma}\t{pos}\t_\t{morph}\t{head}\t{dep}\t_\t_"
        for n, (form, lemma, pos, morph, head, dep) in enumerate(map(str.split, rows), 1)
    )
    return "\n".join(lines) + "\n\n"


def test_conllu_needs_no_recogniser(read):
    content = conllu(
        "V v ADP _ 2 case",
        "Praze Praha PROPN Case=Loc|NameType=Geo 3 obl",
        "uniklo uniknout VERB _ 0 root",
        "350 350 NUM _ 5 nummod",
        "litrů litr NOUN Case=Gen 3 nsubj",
        "nafty nafta NOUN Case=Gen 5 nmod",
        "Janu Jan PROPN Case=Dat|NameType=Giv 3 obl",
        "Novákovi Novák PROPN Case=Dat|NameType=Sur 7 flat",
    )
    found = read(content, language="cs", is_conllu=True)
    assert (found["350 litrů"].value, found["350 litrů"].unit) == (350, "litre")
    assert [found.label(words) for words in ("Praze", "nafty", "Janu Novákovi")] == ["Prague", "diesel", "Jan Novák"]


def test_offsets_count_code_points(read):
    found = read("🎉🎉 北京 e\u0301te\u0301: Jose\u0301 Ruiz of AT&T flew to Zu\u0308rich.")
    assert found.label("Jose\u0301 Ruiz") == "José Ruiz"
    assert found["Zu\u0308rich"].entity.trusted
    assert found["AT&T"].entity.trusted


PIECES = "Mr. Dr Acme Inc. , . ( ) - ’s & of the and Paris Texas Maria Keller CEO he it $ 5 1,5 m litres May 2020 ago"


@given(
    st.lists(st.sampled_from([*PIECES.split(), "\n\n", "東京", "🎉", "²", "٣", "B.", '"']), max_size=25), st.booleans()
)
def test_mentions_are_ordered_and_apart_in_any_text(read, pieces, is_spaced):
    text = (" " if is_spaced else "").join(pieces)
    mentions = read(text, published="2024-03-07").mentions
    edges = [edge for mention in mentions for edge in (mention.start, mention.end)]
    assert edges == sorted(edges)
    assert all(text[mention.start : mention.end].strip() for mention in mentions)
    assert all(mention.entity for mention in mentions if mention.form == "name")


def test_a_table_read_as_text_takes_bounded_time(read):
    towns = ["Springfield", "Franklin", "Clinton", "Salem", "Georgetown"]
    table = " ".join(f"Ann{row} Smith, {towns[row % 5]}, Acme {row} Ltd {row} kg" for row in range(300))
    started = time.process_time()
    assert len(read(table).mentions) > 300
    assert time.process_time() - started < 30  # it takes about a second; this catches only an explosion
