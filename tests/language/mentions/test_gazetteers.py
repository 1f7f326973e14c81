import gzip
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from ontomill.language.gazetteers.formats import read_gazetteer
from ontomill.language.rules.engine import RuleSet
from ontomill.model.errors import InputError
from ontomill.model.project import load_project
from ontomill.model.records import Text
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import DEFAULT_BASE, OM
from tests.language.rules.trees import apply

ONTOLOGY = """@prefix ex: <https://example.org/> . @prefix om: <https://w3id.org/ontomill/core#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
ex:Language a owl:Class . ex:Brewery rdfs:subClassOf om:Company .
"""
HAMLET = "\t".join(
    ["99000001", "Tarrowby", "Tarrowby", "Tarowbie,TRB", "53.8", "-1.6", "P", "PPL", "GB", "", "ENG", "", "", "", "40"]
)
DUMP = f"{HAMLET}\t\t80\tEurope/London\t2024-01-01\n"


@pytest.fixture
def listing(configure):
    def call(content, name="known.csv", entity_class="Company", more=None):
        source = f"{{path: {name}, class: {entity_class}}}" if entity_class else name
        return configure(
            f"ontologies: ex.ttl\ngazetteers: [{source}]", {name: content, "ex.ttl": ONTOLOGY, **(more or {})}
        )

    return call


def zipped(**files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.txt", text)
    return content.getvalue()


def test_a_table_gives_label_class_aliases_and_place(listing, read):
    table = "Name;Class;Aliases;Same as;Located in\nOld Tarrow;ex:Brewery;OTB|Tarrow Ales;https://id.example/1;Leeds\n"
    found = read("She bought Tarrow Ales, which locals call OTB.", listing(table))
    entity = found["OTB"].entity
    assert entity == found["Tarrow Ales"].entity
    assert (entity.iri, entity.kind, entity.trusted) == (DEFAULT_BASE + "organization/Old_Tarrow", "organization", True)
    assert (entity.classes, entity.same_as) == (("https://example.org/Brewery",), ("https://id.example/1",))
    assert [(predicate, place.label) for predicate, place in entity.links] == [(OM + "basedIn", "Leeds")]


@pytest.mark.parametrize("name", ["AT&T", "C#", "Acme Inc.", "C++", "Yahoo!"])
def test_entries_with_punctuation_match_at_a_sentences_end(listing, read, name):
    analyser = listing("name\nAT&T\nC#\nAcme Inc.\nC++\nYahoo!\nC\n", entity_class="ex:Language")
    (mention,) = read(f"Nobody has heard of {name}{'' if name[-1] in '.!' else '.'}", analyser).mentions
    assert (mention.entity.label, mention.kind) == (name, "language")


def test_of_overlapping_entries_the_longest_wins_and_then_the_earliest(listing, read):
    analyser = listing("name\nred fox\nred fox cub\nfox\nfox hunt\n", entity_class="ex:Language")
    assert list(read("We saw a red fox cub and a red fox hunt.", analyser)) == ["red fox cub", "red fox"]


def test_an_entry_never_clips_a_longer_name(listing, read):
    found = read("The prize went to Helen Marsh, not to Marsh Ltd.", listing("name\nMarsh Ltd\n"))
    assert (found["Helen Marsh"].kind, found.names("organization")) == ("person", ["Marsh Ltd."])


def test_entries_that_are_ordinary_words_need_to_be_used_as_names(listing, read):
    analyser = listing("name\nTarget\nAsa\nSouthern Co\n")
    assert read("As a rule, we miss the target. Target the rich, they say.", analyser).names("organization") == []
    assert read("She sued Target in May.", analyser)["Target"].entity.trusted


def test_a_users_entry_replaces_the_built_in_one(listing, read):
    analyser = listing("id,name\nhttps://id.example/ibm,IBM Corp.\n")
    found = read("International Business Machines sold it.", analyser)
    assert found.iri("International Business Machines") == "https://id.example/ibm"


def test_bare_ids_belong_to_their_table_and_link_places(listing, read):
    table = "id,name,located_in\n1,Upper Tarrow,2\n2,Tarrowshire,1\n"
    place = read("It rained in Upper Tarrow.", listing(table, entity_class="Location"))["Upper Tarrow"].entity
    ((_, above),) = place.links
    assert (place.iri, above.label, above.links) == (DEFAULT_BASE + "location/known-1", "Tarrowshire", ())


def test_annies_lists_add_names_and_take_nothing_away(listing, read):
    lists = {
        "city.lst": "Leeds\nTarrowby\n",
        "city_lower.lst": "bath\n",
        "company_lower.lst": "next\n",
        "no.lst": "Zorbex\n",
    }
    definition = "city.lst:location:city\ncity_lower.lst:location:city\ncompany_lower.lst:organization:company\n"
    analyser = listing(f"{definition}no.lst:organization:blacklist\n", "lists.def", "Company", lists)
    found = read("Zorbex sent the next bath from Leeds to Tarrowby.", analyser)
    assert {name for name, one in found.items() if one.entity and one.entity.trusted} == {"Leeds", "Tarrowby"}
    assert found["Leeds"].entity.same_as == ("https://sws.geonames.org/2644688/",)


@pytest.mark.parametrize(
    ("row", "aliases", "is_warned"),
    [
        ('Old Tarrow,Company,"OTB, Tarrow Ales"', {"OTB", "Tarrow Ales"}, False),
        ('Old Tarrow,Company,"Ales, Inc., OTB"', {"Ales, Inc.", "Ales", "OTB"}, False),
        ('Ida Corran,Person,"Corran, Ida"', set(), False),
        ('DCMS,Company,"Office for Culture, Media and Sport"', set(), True),
        ('Tarrowby,City,"Tarrowby Town, Texas"', set(), True),
        ("Old Tarrow,Company,N/A", set(), False),
    ],
)
def test_commas_separate_aliases_unless_they_may_be_part_of_one(tmp_path, caplog, row, aliases, is_warned):
    (tmp_path / "a.csv").write_text(f"name,class,aliases\n{row}\n")
    ((entry, found),) = read_gazetteer(tmp_path / "a.csv", None, load_schema(load_project()))
    parts = {alias.text for alias in found if alias.text != entry.label and alias.text in row}
    assert (parts - {row.split(",", 2)[2].strip('"')} - {"Ales, Inc., OTB"}, "put |" in caplog.text) == (
        aliases,
        is_warned,
    )
    assert "N/A" not in parts


def test_a_workbook_with_placeholders_for_ids_and_places(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["Name", "ID", "Located in"], ["Zorbex", "N/A", "-"], ["Quillon", "N/A", "TBC"], ["Lisk", 7], ["n/a"]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "firms.xlsx")
    records = read_gazetteer(tmp_path / "firms.xlsx", OM + "Company", load_schema(load_project()))
    assert [(entry.id, entry.located_in) for entry, _ in records] == [
        ("organization/Zorbex", ""),
        ("organization/Quillon", ""),
        ("organization/firms-7", ""),
    ]


def test_gate_lists(listing, read):
    lists = {"firms.lst": "Zorbex\tid=4\n\nQuillon Brothers\n", "towns.lst": "Tarrowby\n", "cues.lst": "Visited\n"}
    definition = "firms.lst:organization:company\ntowns.lst:location:city:en\ncues.lst:loc_key:pre\n"
    found = read("Zorbex staff Visited Tarrowby.", listing(definition, "lists.def", None, lists))
    assert [found[name].entity.classes for name in ("Zorbex", "Tarrowby")] == [(OM + "Company",), (OM + "City",)]


@pytest.mark.parametrize(
    ("name", "content"),
    [("GB.txt", DUMP), ("GB.txt.gz", gzip.compress(DUMP.encode())), ("GB.zip", zipped(GB=DUMP, readme="Read me"))],
    ids=["plain", "gzip", "zip"],
)
def test_a_geonames_dump_joins_the_built_in_hierarchy(listing, read, name, content):
    place = read("She lives in Tarrowby, near Leeds.", listing(content, name, None))["Tarrowby"].entity
    assert (place.same_as, place.links[0][1].label) == (("https://sws.geonames.org/99000001/",), "England")


def test_a_list_of_region_codes_keeps_a_regions_size(listing, read):
    analyser = listing("US.IN\tIndiana\tIndiana\t4921868\n", "admin1.txt", None)
    assert read("He lives in Indiana.", analyser)["Indiana"].entity.classes == (OM + "Province",)


def test_rdf_instances_keep_their_iris(listing, read):
    instances = f"""{ONTOLOGY} @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        ex:b1 a ex:Brewery, om:Organization ; rdfs:label "Altbräu"@de, "Old Brew"@en ; skos:altLabel "OBX" ;
            om:headquarteredIn ex:town .
        ex:town a <http://schema.org/Place> ; rdfs:label "Tarrowby" . ex:Brewery rdfs:label "Brewery" ."""
    entity = read("She sued OBX.", listing(instances, "known.ttl", None))["OBX"].entity
    assert (entity.iri, entity.label) == ("https://example.org/b1", "Old Brew")
    assert (entity.classes[0], entity.links[0][1].iri) == ("https://example.org/Brewery", "https://example.org/town")


def test_a_wrappers_value_finds_a_users_entry_and_keeps_a_users_class(listing):
    analyser = listing("name,aliases\nPython,CPython\n", entity_class="ex:Language")
    assert analyser.link("cpython", "https://example.org/Language", "urn:a").label == "Python"
    brewery = analyser.link("Old Tarrow Ltd", "https://example.org/Brewery", "urn:a")
    assert (brewery.iri, brewery.classes[0]) == (
        DEFAULT_BASE + "organization/Old_Tarrow",
        "https://example.org/Brewery",
    )


def test_the_index_is_compiled_again_when_its_file_changes_or_it_is_damaged(listing, tmp_path):
    def own_indexes():
        return [path for path in (tmp_path / "cache/gazetteers").glob("*.sqlite") if not path.is_symlink()]

    listing("name\nZorbex\n")
    (first,) = own_indexes()
    inode = first.stat().st_ino
    listing("name\nZorbex\n")
    assert first.stat().st_ino == inode
    listing("name\nQuillon\n")
    (second,) = own_indexes()
    assert second != first
    second.write_bytes(second.read_bytes()[:1000])
    assert listing("name\nQuillon\n").link("Quillon", OM + "Company", "urn:a").trusted


@pytest.mark.parametrize(
    ("name", "content", "entity_class", "message"),
    [
        ("a.csv", "name,class\nAcme,Compny\n", None, r"a.csv, line 2: .*Did you mean 'Company'"),
        ("a.csv", "name\nAcme\n", None, "line 2: the row has no class"),
        ("a.csv", "name,aliases\n,Acme\n", "Company", "line 2: the row has no name"),
        ("a.csv", "firm\nAcme\n", "Company", "no header row with a column named"),
        ("a.csv", "name\nAcme\n", "Compny", r"ontomill.yaml, line 3: .*Did you mean"),
        ("a.csv", "name,same_as\nAcme,Q42\n", "Company", "line 2: 'Q42' is not an absolute IRI"),
        ("a.csv.gz", gzip.compress(b"name\nAcme\n", mtime=0), None, r"a.csv.gz, line 2"),
        ("a.csv.gz", b"name\nAcme\n", "Company", "cannot be unpacked"),
        ("a.pages", b"PK", "Company", "is not a kind of gazetteer"),
        ("a.lst", "Acme\n", None, "Give the gazetteer a `class`"),
        ("lists.def", "\ngone.lst:location\n", None, "line 2: the list 'gone.lst' does not exist"),
        ("GB.txt", DUMP + "oops\n", None, "line 2: is not a row of a GeoNames dump"),
        ("a.ttl", "<urn:a> <urn:b> <urn:c> .", None, "no instance with both a label and a known class"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_a_bad_gazetteer_is_refused_with_its_place_and_cause(listing, name, content, entity_class, message):
    with pytest.raises(InputError, match=message):
        listing(content, name, entity_class)


def test_a_table_of_the_first_release_gives_the_same_iris(listing):
    analyser = listing((Path(__file__).parents[2] / "formats/gazetteer-1.csv").read_bytes(), entity_class=None)
    expected = {
        ("OTB", "Company"): DEFAULT_BASE + "organization/Old_Tarrow_Brewery",
        ("Ann Lee", "Person"): DEFAULT_BASE + "person/known-12",
        ("Tarrowby", "City"): "https://id.example/tarrowby",
        ("Leeds", "City"): DEFAULT_BASE + "location/geonames-2644688",
        ("Dr. José Q. O'Neil", "Person"): DEFAULT_BASE + "person/José_O%27Neil",
    }
    assert {key: analyser.link(key[0], OM + key[1], "urn:a").iri for key in expected} == expected


OWN_ONTOLOGY = """
@prefix om: <https://w3id.org/ontomill/core#> . @prefix own: <https://own.example/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
own:Thing a owl:Class . own:Agent rdfs:subClassOf own:Thing . own:Group rdfs:subClassOf own:Agent .
own:Body rdfs:subClassOf own:Group . own:Organization rdfs:subClassOf own:Body .
own:Listed rdfs:subClassOf own:Organization . own:Location a owl:Class .
own:employs rdfs:domain own:Organization ; owl:inverseOf om:worksFor .
"""
OWN_SETTINGS = "ontologies: own.ttl\ngazetteers: [{path: firms.csv, class: own:Listed}]"


def test_a_users_class_is_an_organization_once_it_is_tied_to_the_core(read, configure, caplog):
    files = {"own.ttl": OWN_ONTOLOGY, "firms.csv": "name\nTarrow\n"}
    assert read("Tarrow grew.", configure(OWN_SETTINGS, files))["Tarrow"].kind == "listed"
    assert "Add 'own:Organization owl:equivalentClass om:Organization'" in caplog.text
    caplog.clear()
    files["own.ttl"] += "own:Organization owl:equivalentClass om:Organization ."
    mention = read("Tarrow grew.", configure(OWN_SETTINGS, files))["Tarrow"]
    assert (mention.kind, mention.entity.classes) == ("organization", ("https://own.example/Listed",))
    assert "own:Organization" not in caplog.text


def test_an_ontology_with_the_cores_class_names_leaves_the_builtin_rules_working(default_analyser, tmp_path):
    (tmp_path / "own.ttl").write_text(OWN_ONTOLOGY)
    (tmp_path / "ontomill.yaml").write_text("ontologies: own.ttl")
    project, text = load_project(tmp_path), Text("David Okafor works for Halden Bank.", "urn:test")
    (parsed,) = default_analyser.parse([text])
    _, facts, _ = apply(
        RuleSet.load(project, load_schema(project)), parsed, default_analyser.find_mentions(parsed, text)
    )
    assert [fact.property for fact in facts] == [OM + "worksFor"]


def test_an_entry_of_a_schema_org_class_is_of_the_cores_class_too(read, configure):
    analyser = configure("gazetteers: people.csv", {"people.csv": "name,class\nZed Quill,schema:Person\n"})
    assert OM + "Person" in read("Zed Quill sang.", analyser)["Zed Quill"].entity.classes


def test_an_alias_is_settled_by_its_text_or_left_unlinked(listing, read):
    analyser = listing("name,aliases\nMarsh Motors,Marsh\nOrrin Air,Orrin\nOrrin Chips,Orrin\n")
    assert read("Marsh closed a plant.", analyser).label("Marsh") == "Marsh Motors"
    assert read("Helen Marsh is a nurse. Marsh said that she was tired.", analyser).label("Marsh") == "Helen Marsh"
    assert read("Orrin Chips makes chargers. Orrin cut 200 jobs.", analyser).label("Orrin") == "Orrin Chips"
    assert not read("Orrin cut 200 jobs.", analyser)["Orrin"].entity.trusted


def test_an_entry_points_to_the_built_in_one_of_its_name(listing, read):
    analyser = listing("name,class\nUN,Organization\nMunich,City\nSpringfield,City\n")
    found = read("The UN, also called the United Nations, met in Munich and in Springfield.", analyser)
    assert analyser.link("UN", OM + "Organization", "urn:a").same_as[0].endswith("/United_Nations")
    assert "geonames" in found["Munich"].entity.same_as[0] and not found["Springfield"].entity.same_as
