"""What `keysift extract` writes."""

import csv
import datetime
import json
from pathlib import Path

import openpyxl
import pyarrow.parquet
import pytest

from keysift import Keyphrase
from keysift.io import writers
from keysift.io.runs import load_run
from keysift.io.writers import xlsx
from keysift.io.writers.rows import Layout, Result

TEXT = "<script>x</script> oil spill"
RESULTS = [
    Result("=1+1", TEXT, {}, [Keyphrase("oil spill", 2, ((19, 28),)), Keyphrase("@home", -1)]),
    Result("<b>café & co", "", {}, [Keyphrase("Washington, D.C.", 1e-7)]),
    Result("007", "", {}, []),
]
RUN = {result.id: [phrase.phrase for phrase in result.keyphrases] for result in RESULTS}


def sheet_rows(path):
    return [[cell.value for cell in row] for row in openpyxl.load_workbook(path).active]


@pytest.mark.parametrize("row_per_phrase", [True, False])
@pytest.mark.parametrize("suffix", [*writers.FORMATS[1:], "txt", "csv.gz"])
def test_every_format_reads_back_as_a_run(tmp_path, suffix, row_per_phrase):
    path = str(tmp_path / f"out.{suffix}")
    writers.write(RESULTS, writers.output_format(None, path), path, Layout(False, row_per_phrase))
    assert load_run(path) == RUN


@pytest.mark.parametrize("format", writers.FORMATS)
def test_our_own_phrases_are_not_cleaned(write, format):
    results = [Result("a", "", {}, [Keyphrase("Calif.", 1)])]
    writers.write(results, format, f"out.{format}", Layout())
    assert load_run(f"out.{format}") == {"a": ["Calif."]}


def test_formulas_stay_text(write):
    writers.write(RESULTS, "csv", "out.csv", Layout())
    assert Path("out.csv").read_text().splitlines()[:3] == [
        "id,rank,phrase,score",
        "'=1+1,1,oil spill,2",
        "'=1+1,2,'@home,-1",
    ]
    writers.write(RESULTS, "xlsx", "out.xlsx", Layout())
    cell = openpyxl.load_workbook("out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_the_page_escapes_and_highlights(write):
    writers.write(RESULTS, "html", "out.html", Layout())
    page = Path("out.html").read_text()
    assert '&lt;/script&gt; <mark title="1. oil spill">oil spill</mark>' in page
    assert "<script" not in page
    assert "<b>" not in page


@pytest.mark.parametrize("format", writers.FORMATS)
def test_control_characters_and_broken_unicode(write, format):
    odd = "a\x1b[31m\x00\x9b\ud800"
    writers.write([Result(odd, odd, {odd: odd}, [Keyphrase("oil", 1)])], format, "o", Layout(True))
    if format in ("table", "json", "jsonl"):
        assert not {"\x1b", "\x9b"} & set(Path("o").read_text())
    assert list(load_run(write(f"o.{format}", Path("o").read_bytes())).values()) == [["oil"]]


def test_columns_are_kept(write, command):
    header = ["Doc ID", "Body", "Day", "Change", "Keyphrases"]
    write("in.xlsx", {"Data": [header, [7, "Oil", datetime.datetime(2024, 5, 6), -5, "old"]]})
    for name in ("out.csv", "out.xlsx", "out.parquet", "out.json"):
        assert command("extract", "in.xlsx", "-m", "tf", "--keep-columns", "-o", name).status == 0
    names = ["id", "Body", "Day", "Change", "input_Keyphrases", "keyphrases"]
    values = ["7", "Oil", "2024-05-06", -5, "old", "Oil"]
    assert sheet_rows("out.xlsx") == [names, values]
    assert list(csv.reader(Path("out.csv").read_text().splitlines())) == [
        names,
        [*map(str, values)],
    ]
    records = json.loads(Path("out.json").read_text())
    assert list(records[0].values())[:-1] == values[:-1]
    assert pyarrow.parquet.read_table("out.parquet").to_pylist() == records


def test_columns_that_appear_late_or_change_type(write):
    results = [Result("a", "", {"n": 1, "x": 1}, []), Result("b", "", {"n": 0.5, "x": "y"}, [])]
    results.append(Result("c", "", {"tags": ["p"]}, []))
    writers.write(results, "parquet", "out.parquet", Layout(True))
    columns = pyarrow.parquet.read_table("out.parquet").to_pydict()
    assert (columns["n"], columns["x"]) == ([1, 0.5, None], ["1", "y", None])
    assert columns["tags"] == [None, None, ["p"]]


@pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")
def test_a_full_sheet_continues_on_the_next(write, monkeypatch):
    monkeypatch.setattr(xlsx, "SHEET_ROWS", 3)
    writers.write(RESULTS, "xlsx", "out.xlsx", Layout())
    assert len(sheet_rows("out.xlsx")) == 3
    assert load_run("out.xlsx") == RUN


def test_unclear_output_options(command):
    assert "--format" in command("extract", "sample", "-o", "out.pdf").err
    assert "--format csv" in command("extract", "sample", "--keep-columns").err
