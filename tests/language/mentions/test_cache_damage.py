import pytest

from ontomill.language.gazetteers.entries import Alias, Entry, Use
from ontomill.language.gazetteers.index import alias_key, open_index

ALIAS = Alias("Otterby", Use(0), "")
ENTRY = Entry("otterby", "Otterby", "location", (), (), None, None, 0, None)


@pytest.mark.parametrize("damage", [lambda data: data[:5000], lambda data: data.replace(b"Otterby", b"Otterbx")])
def test_a_damaged_index_is_compiled_again(tmp_path, monkeypatch, caplog, damage):
    monkeypatch.setenv("ONTOMILL_CACHE", str(tmp_path))
    open_index("towns", "1", lambda: [(ENTRY, [ALIAS])])
    [path] = tmp_path.rglob("*.sqlite")
    path.write_bytes(damage(path.read_bytes()))
    assert open_index("towns", "1", lambda: [(ENTRY, [ALIAS])]).find(alias_key(ALIAS)) == [(ENTRY, ALIAS)]
    assert "It is compiled again" in caplog.text
