import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ontomill import InputError
from ontomill.formats.tables import read_table


@pytest.fixture
def read(tmp_path):
    def from_bytes(data):
        (tmp_path / "t.csv").write_bytes(data)
        return [row.cells for row in read_table(tmp_path / "t.csv", {"name"})]

    return from_bytes


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    rows=st.lists(st.tuples(*[st.text('aé ,;|"\t\n').map("x{}x".format)] * 2), max_size=4),
    separator=st.sampled_from(",;\t|"),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    above=st.sampled_from([[], [["Firms, by size"], []]]),
)
def test_a_table_reads_the_same_however_it_was_saved(read, rows, separator, line_end, encoding, above):
    writer = csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=line_end)
    writer.writerows([*above, [" Name", "CITY", ""], ["", ""], *rows, []])
    assert read(text.getvalue().encode(encoding)) == [{"name": name, "city": city} for name, city in rows]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a,b\n1,2", "no header row with a column named 'name'"),
        (b"name,city\nAcme, Inc.,Leeds", "line 2: has 3 cells"),
        (b'name\nA\n"B\nC', "line 3: .*stray quote"),
        (b"name\nA\nM\xfcller", "line 3: is not UTF-8"),
        (b"name,Name\n", "occurs twice"),
    ],
)
def test_an_unclear_table_gets_its_line_and_cause(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)
