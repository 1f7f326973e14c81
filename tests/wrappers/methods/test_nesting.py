import pytest

import ontomill

KNOWN = [
    {
        "name": "Ines",
        "office": [{"office": "Porto", "phone": ["411", "412"]}, {"office": "Faro", "phone": ["520"]}],
        "mail": ["i@x.example", "j@x.example"],
    },
    {"name": "Olav", "office": [{"office": "Bergen"}, {"office": "Oslo", "phone": ["633"]}]},
]
OTHER = [
    {"name": "Mai", "office": [{"office": "Hue", "phone": ["701"]}, {"office": "Vinh", "phone": ["802", "803"]}]},
    {"name": "Teo", "mail": ["t@x.example"]},
]


def directory(people):
    def office(one):
        return f"<i>{one['office']}</i>" + "".join(f"<u>{phone}</u>" for phone in one.get("phone", ()))

    def person(one):
        mails = "".join(f"<tt>{mail}</tt>" for mail in one.get("mail", ()))
        return f"<p><b>{one['name']}</b>{''.join(map(office, one.get('office', ())))}{mails}</p>"

    return "".join(map(person, people))


@pytest.mark.parametrize("method", ["n-lr", "n-hlrt"])
def test_nested_classes_give_trees_beside_the_flat_records(method, tmp_path):
    ontomill.learn([{"html": directory(KNOWN), "records": KNOWN}], method=method).save(tmp_path / "w.json")
    found = ontomill.Wrapper.load(tmp_path / "w.json").extract(directory(OTHER))
    assert list(found.nested) == OTHER
    assert found.records[0] == {"name": "Mai", "office": "Hue; Vinh", "phone": "701; 802; 803"}
