"""A table gives the same dataset however it was saved."""

import gzip
import json

import pandas as pd
import polars as pl
import pytest

from keysift import InputError, KeysiftWarning, OptionError, load_dataset

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")

CSV = 'id,text,keyphrases\n7,"Oil, at the café.",oil; café\nb,Heat pumps work.,heat pumps\n'
EXPECTED = [
    ("7", "Oil, at the café.", ["oil", "café"]),
    ("b", "Heat pumps work.", ["heat pumps"]),
]
HEADER = ["id", "text", "keyphrases"]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in EXPECTED]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
ROWS = [HEADER, [7.0, "Oil, at the café.", "oil; café"], ["b", "Heat pumps work.", "heat pumps"]]


def read(source, **options):
    documents = load_dataset(source, **options)
    return [(doc.id, doc.text, [gold.phrase for gold in doc.keyphrases]) for doc in documents]


def graded(source, **options):
    documents = load_dataset(source, **options)
    return {doc.id: {gold.phrase: gold.grade for gold in doc.keyphrases} for doc in documents}


def separated(separator):
    return "".join(separator.join(f'"{cell}"' for cell in row) + "\n" for row in ROWS)


CSV_VARIANTS = {
    **{
        encoding: CSV.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "bars": separated("|"),
    "space after separators": separated(", "),
    "space after lines": separated(",").replace("\n", " \n"),
    "separator hint": "sep=;\n" + separated(";"),
    "title rows": "Keywords,,\n# Exported today, by hand\n\n" + CSV,
    "blank rows": CSV.replace("\n", "\n,,\n \n"),
    "empty first column": "".join(f",{line}\n" for line in CSV.splitlines()),
    "trailing separators": CSV.replace("\n", ",\n"),
    "other names": CSV.replace("id,text,keyphrases", "Doc ID ,BODY,Key_Words (author)"),
    "french names": CSV.replace("id,text,keyphrases", "identifiant,texte,mots-clés"),
    "any id": CSV.replace("id,", "TicketID,", 1),
    "joined files": CSV.replace("\nb", "\n\ufeffid,text,keyphrases\nb"),
    "code fence": f"```csv\n{CSV}```\n",
    "totals": CSV + "Total,,3\n",
}


@pytest.mark.parametrize("variant", CSV_VARIANTS)
def test_csv_variants(write, variant):
    assert read(write("gold.CSV", CSV_VARIANTS[variant])) == EXPECTED


FILES = {
    "lines.jsonl": LINES,
    "lines.json": LINES,
    "lines.txt": LINES,
    "fenced.jsonl": f"```json\n// today\n{LINES}  \n```",
    "commas.jsonl": LINES.replace("}\n", "},\n"),
    "indented.jsonl": "".join(json.dumps(record, indent=2) for record in RECORDS),
    "array.jsonl": json.dumps(RECORDS),
    "array.json": RECORDS,
    "wrapped.json": {"version": 1, "data": RECORDS},
    "keyed.json": {id: {"text": text, "keywords": gold} for id, text, gold in EXPECTED},
    "columns.json": pd.DataFrame(RECORDS).to_json(),
    "lines.jsonl.gz": gzip.compress(LINES.encode("utf-16")),
    "one.zip": {"export/gold.csv": CSV, "__MACOSX/export/._gold.csv": b"\0\5"},
    "unicode.txt": separated("\t").encode("utf-16"),
    "book.xlsx": {"Notes": [["Keywords"]], "Data": [["Report"], [], *([None, *r] for r in ROWS)]},
    "pandas.csv": pd.DataFrame(RECORDS).to_csv(),
    "frame.parquet": pd.DataFrame(RECORDS).to_parquet(),
}


@pytest.mark.parametrize("name", FILES)
def test_other_files(write, name):
    assert read(write(name, FILES[name])) == EXPECTED


@pytest.mark.parametrize(
    "make",
    [
        list,
        iter,
        pd.DataFrame,
        pl.DataFrame,
        pl.LazyFrame,
        load_dataset,
        lambda records: list(load_dataset(records)),
        lambda records: pd.DataFrame(records).to_dict("list"),
        lambda records: pd.DataFrame(records).set_index("id").rename_axis("story"),
        lambda records: pl.DataFrame(records).to_pandas(),
    ],
)
def test_python_sources(make):
    assert read(make(RECORDS)) == EXPECTED


def test_rows_without_ids_count_from_one_in_files_and_zero_in_python(write):
    records = [{"text": "Oil.", "tags": "oil"}, {"text": "Gas.", "tags": "gas"}]
    assert list(graded(write("gold.jsonl", records))) == ["1", "2"]
    for make in (list, pd.DataFrame, pl.DataFrame):
        assert list(graded(make(records))) == ["0", "1"]


@pytest.mark.parametrize(
    ("cell", "phrases"),
    [
        ("oil spill, tanker", ["oil spill", "tanker"]),
        ("Washington, D.C.; tanker;", ["Washington, D.C.", "tanker"]),
        ("oil spill|tanker", ["oil spill", "tanker"]),
        ("oil, gas\r\ntanker", ["oil, gas", "tanker"]),
        ("oil\n\tspill; tanker", ["oil spill", "tanker"]),
        ('["oil, gas", "tanker"]', ["oil, gas", "tanker"]),
        ("['oil spill', \"ship's hull\"]", ["oil spill", "ship's hull"]),
        ("['oil spill' 'tanker'\n 'hull']", ["oil spill", "tanker", "hull"]),
        ("[“oil spill”, “tanker”]", ["oil spill", "tanker"]),
        ("[oil spill, tanker]", ["oil spill", "tanker"]),
        ('"oil, gas", "tanker"', ["oil, gas", "tanker"]),
        ("1,000 barrels, fuel (oil, gas)", ["1,000 barrels", "fuel (oil, gas)"]),
        ("AT&amp;T, phones", ["AT&amp;T", "phones"]),
        ('5" disk; 3" disk', ['5" disk', '3" disk']),
        ("[]", []),
        ("#N/A", []),
        (None, []),
        (float("nan"), []),
        (pd.NA, []),
        (1984.0, ["1984"]),
    ],
)
def test_keyphrase_cells(cell, phrases):
    assert read({"a": cell}) == [("a", None, phrases)]


def test_a_lone_comma_among_semicolons_is_part_of_the_phrase():
    with pytest.warns(KeysiftWarning, match="kept as one phrase"):
        assert read({"a": "oil; gas", "b": "Washington, D.C."})[1][2] == ["Washington, D.C."]


def test_every_form_of_gold():
    gold = ["oil", ["ship", "vessel"], {"phrase": "Alaska", "grade": -0.5}, ("hull", 2), "", "oil"]
    (document,) = load_dataset({7.0: gold})
    assert document.id == "7"
    assert load_dataset([document]).documents == (document,)
    assert [(phrase.variants, phrase.grade) for phrase in document.keyphrases] == [
        (("oil",), 1),
        (("ship", "vessel"), 1),
        (("Alaska",), -0.5),
        (("hull",), 2),
        (("",), 1),
        (("oil",), 1),
    ]
    assert graded({"a": {"keywords": 2, "id": 1}}) == {"a": {"keywords": 2, "id": 1}}


@pytest.mark.parametrize(
    "table",
    [
        'id,text,phrase,grade\n1,Oil.,"oil, crude","2,5"\n1, Oil ,gas,−1\n',
        'text,keyword,relevance\nOil.,"oil, crude",2.5\nOil.,gas,-1\n',
        'id,keyphrases,grades\n1,"oil, crude; gas","[2.5, -1]"\n',
    ],
)
def test_graded_tables(write, table):
    assert graded(write("gold.csv", table)) == {"1": {"oil, crude": 2.5, "gas": -1}}


def test_a_rating_beside_a_list_is_no_grade(write):
    table = "id,keywords,score,rating\na,oil; gas,4,5\n"
    assert graded(write("gold.csv", table)) == {"a": {"oil": 1, "gas": 1}}


@pytest.mark.parametrize(
    "records",
    [
        [{"id": "a", "annotators": [["oil spill", "gas", "gas"], ["Oil spills"]]}],
        [{"id": "a", "annotators": {"x": ["oil spill", "gas"], "y": ["oil spill"]}}],
        [{"id": "a", "annotator 1": "oil spill; gas", "annotator 2": "oil spill"}],
        [
            {"id": "a", "annotator": 1, "keyphrases": "oil spill; gas"},
            {"id": "a", "annotator": 2, "keyphrases": "oil spill"},
        ],
        [
            {"id": "a", "annotator": who, "phrase": phrase}
            for who, phrase in ((1, "oil spill"), (1, "gas"), (2, "oil spill"))
        ],
    ],
)
def test_annotators_are_counted(records):
    assert graded(records) == {"a": {"oil spill": 2, "gas": 1}}


def test_titles_and_numbered_columns(write):
    write("gold.csv", "Title,Abstract,keyword 1,keyword 2\nOil,Oil leaks.,oil,\n")
    assert read("gold.csv") == [("1", "Oil\n\nOil leaks.", ["oil"])]
    assert read("gold.csv", title_column="") == [("1", "Oil leaks.", ["oil"])]


def test_ambiguous_columns_are_listed_and_can_be_chosen(write):
    write("gold.csv", "id,body,content,keywords\na,One text.,Another text.,text\n")
    with pytest.raises(InputError, match=r"'body' or 'content'.*--text-column.*'keywords'"):
        read("gold.csv")
    assert read("gold.csv", text_column="CONTENT") == [("a", "Another text.", ["text"])]


def test_very_long_cells_and_stray_quotes(write):
    text = "word " * 100_000
    assert read(write("long.csv", f"id,text,tags\na,{text},word\n"))[0][1] == text
    write("raw.tsv", 'id\ttext\ttags\na\t"Oil\toil\nb\t"Gas" he said\tgas\n')
    assert read("raw.tsv") == [("a", '"Oil', ["oil"]), ("b", '"Gas" he said', ["gas"])]


def test_sheets(write):
    write("splits.xlsx", {"Train": ROWS[:2], "Test": ROWS[::2]})
    assert [doc.split for doc in load_dataset("splits.xlsx")] == ["train", "test"]
    write("two.xlsx", {"Old": [["id", "body", "tags"], [1, "Oil.", "oil"]], "New": ROWS})
    with pytest.raises(InputError, match="--sheet"):
        read("two.xlsx")
    assert read("two.xlsx", sheet="new") == EXPECTED
    with pytest.raises(OptionError, match="Did you mean 'New'"):
        read("two.xlsx", sheet="neww")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", LINES + '{"id": "c", \n', r"a.jsonl, line 3: this is not valid JSON"),
        ("a.jsonl", '{"id": \n' + LINES, "line 1: this is not valid JSON"),
        ("a.jsonl", LINES + "3\n", "line 3: expected an object"),
        ("a.jsonl", LINES + '{"id": 7.0, "text": "", "keyphrases": []}', "line 3: the id '7' is"),
        ("a.jsonl", LINES + '{"id": "c", "keyphrases": []}', "line 3 has no 'text'"),
        ("a.jsonl", LINES + '{"id": "c", "text": {}, "keyphrases": []}', "must be a string"),
        ("a.json", '{"a": ["x"], "a": ["y"]}', "'a' is repeated"),
        ("a.json", '{"a": [{"phrase": "x", "grade": "high"}]}', "the grade is 'high'"),
        ("a.json", '{"a": [{"grade": 1, "note": 2}]}', 'has no "phrase"'),
        ("a.json", "[" * 101 + "]" * 101, "limit of 100 levels"),
        ("a.json", "[" * 100_000, "limit of 100 levels"),
        ("a.csv", CSV + "c,Oil, gas,oil\n", "line 4 has 4 cells"),
        ("a.csv", CSV + 'c,"Oil,oil\nd,Gas,gas\n', "line 4: a quoted cell"),
        ("a.csv", CSV + ",Oil,oil\n", "line 4: the id is empty"),
        ("a.csv", CSV + "c,Oil,['oil\n", "starts as a list"),
        ("a.csv", "id,text,phrase\na,Oil.,oil\na,Gas.,gas\n", "line 3: the id 'a' is repeated"),
        ("a.csv", 'id,phrase,grade\na,oil,"1,234"\n', "the grade is '1,234'"),
        ("a.csv", "id,tags,split\na,oil,holdout\n", "Use train, dev or test"),
        ("a.csv", "id,text,foo\na,Oil,oil\n", "--keyphrases-column.*'id', 'text', 'foo'"),
        ("a.csv", "id,text,tags\na,Разлив нефти,нефть\n".encode("cp1251"), "again as UTF-8"),
        ("a.csv", "", "holds no documents"),
        ("a.xlsx", "id,text", "cannot be read as an Excel workbook"),
        ("a.txt", "Just prose.", "is not a dataset"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_tables_are_explained(write, name, content, message):
    with pytest.raises(InputError, match=message):
        load_dataset(write(name, content))
