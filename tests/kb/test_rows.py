from datetime import date

import ontomill


def test_an_answer_is_a_list_and_a_data_frame():
    values = "VALUES (?n ?d ?i ?b ?u) { (2 '2024-03-05'^^xsd:date om:Person true UNDEF) }"
    with ontomill.KnowledgeBase() as kb:
        rows, none = kb.query(f"SELECT ?n ?d ?i ?b ?u {{ {values} }}"), kb.query("SELECT ?x { ?x om:none 1 }")
        triples = kb.query("CONSTRUCT { <urn:a> <urn:b> 1.5 } {}")
    assert (isinstance(rows, list), rows[0]["n"].value, none) == (True, "2", [])
    person = "https://w3id.org/ontomill/core#Person"
    assert rows.to_pandas().to_dict("records") == [{"n": 2, "d": date(2024, 3, 5), "i": person, "b": True, "u": None}]
    assert list(none.to_pandas().columns) == ["x"]
    assert triples.to_pandas().to_dict("records") == [{"subject": "urn:a", "predicate": "urn:b", "object": 1.5}]
