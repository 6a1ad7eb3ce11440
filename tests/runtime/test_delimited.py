import csv
import random

import pytest

from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.delimited import read_delimited


def read(tmp_path, text):
    (path := tmp_path / "table").write_text(text, "utf-8")
    table = read_delimited(path, "id")
    return table.delimiter, table.header, list(table.rows)


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_what_the_csv_module_writes_is_read_back(tmp_path, delimiter, quoting):
    choose = random.Random(0).choices
    rows = [["".join(choose("a1é\",;|'", k=4)) for _ in range(3)] for _ in range(200)]
    with (path := tmp_path / "table").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([["x", "ID", "y"], *rows])
    table = read_delimited(path, "id")
    assert (table.delimiter, table.header) == (delimiter, ["x", "ID", "y"])
    assert list(table.rows) == list(enumerate(rows, 2))


def test_quotes_that_start_cells_of_a_tsv_swallow_no_rows(tmp_path):
    text = 'id\tsentence\n1\t"Go, he said\n2\tplain\n3\t"No" was all\n4\n'
    assert read(tmp_path, text)[2] == [
        (2, ["1", '"Go, he said']),
        (3, ["2", "plain"]),
        (4, ["3", '"No" was all']),
        (5, ["4", ""]),
    ]


def test_in_a_csv_they_are_refused(tmp_path):
    with pytest.raises(SidlabError, match="line 2: a cell runs over several lines"):
        read(tmp_path, 'id,sentence\n1,"Go\n2,plain\n3,"No\n')


def test_line_numbers_count_titles_and_cells_of_several_lines(tmp_path):
    assert read(tmp_path, 'Title\n\nid;note\n1;"a\nb"\n\nID;Note\n2;c') == (
        ";",
        ["id", "note"],
        [(4, ["1", "a\nb"]), (8, ["2", "c"])],
    )
