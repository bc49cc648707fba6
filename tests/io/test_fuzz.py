"""Damaged input raises keysift's own errors and nothing else."""

import contextlib
import gzip
import io
import random
from pathlib import Path

import docx
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from keysift import KeysiftError, load_dataset
from keysift.io.columns import Choices
from keysift.io.inputs import Inputs
from keysift.io.runs import load_run

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")

ROUNDS = 60
RECORDS = [
    {"id": 1, "text": "Café oil.", "keyphrases": ["oil", ["a", "b"], {"phrase": "c", "grade": 2}]},
    {"id": "b", "title": "Gas", "text": "Gas.", "keyphrases": "1. **gas**; x", "split": "test"},
]
CSV = 'id,text,phrase,grade\n1,"Oil, ""crude""\nleaks",oil,2\n1,,"[\'a\', \'b\']",1\n'
FRAGMENTS = [*(bytes([b]) for b in b"\"',;[]{}<>\\\n\r\t\0\xff"), b"null", b"\\ud800", b"\xff\xfe"]


def saved(save):
    stream = io.BytesIO()
    save(stream)
    return stream.getvalue()


def one_page(stream):
    canvas = Canvas(stream, pageCompression=0, invariant=True)
    canvas.drawString(72, 700, "Oil leaks.")
    canvas.save()


SAMPLES = {
    "a.jsonl": RECORDS,
    "a.json": {"a": RECORDS[0], "b": {"oil": 2}},
    "a.csv": CSV,
    "a.tsv": CSV.replace(",", "\t").encode("utf-16"),
    "a.csv.gz": gzip.compress(CSV.encode(), mtime=0),
    "a.zip": {"a.txt": "Oil", "a.key": "oil", "lan.txt": "en"},
    "a.xlsx": {"Data": [["id", "text", "tags"], [1, "Oil", "oil"]]},
    "a.parquet": pd.DataFrame(RECORDS[1:]).to_parquet(),
    "a.md": "---\ntitle: Oil\n---\n# Oil *x* [a](b)\n<p>Gas</p>\n",
    "a.html": "<meta charset=utf-8><title>A</title><main><h1>Oil</h1><p>Gas<a href>x</main>",
    "a.xml": "<r><sentences><sentence><tokens><token><word>Oil</word></token></tokens></sentence>",
    "a.docx": saved(docx.Document().save),
    "a.pdf": saved(one_page),
}


def damaged(content, chance):
    data = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        new = chance.choice([b"", chance.randbytes(1), chance.choice(FRAGMENTS)])
        data[at : at + chance.choice([0, 1, 1, 1, 8])] = new
    return bytes(data)


def read_inputs(name):
    items = Inputs([name], Choices(), lambda text, place: None, lambda error: None, None, True)
    assert all(isinstance(item.id, str) and isinstance(item.text, str) for item in items)


def read_dataset(source):
    for document in load_dataset(source):
        assert all(isinstance(text, str) for gold in document.keyphrases for text in gold.variants)


def read_run(source):
    assert all(isinstance(text, str) for phrases in load_run(source).values() for text in phrases)


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files(write, name):
    content, chance = Path(write(name, SAMPLES[name])).read_bytes(), random.Random(name)
    for _ in range(ROUNDS):
        write(name, damaged(content, chance))
        for read in (read_inputs, read_dataset, read_run):
            with contextlib.suppress(KeysiftError):
                read(name)


NAMES = "id text title keyphrases phrase grade grades rank annotator annotators split data variants"
KEYS = st.sampled_from([*NAMES.split(), "test", "language", 7])
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text("a1 ,;[]{}'\"\n")
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4)
)


@given(st.dictionaries(KEYS, VALUES) | st.lists(st.dictionaries(KEYS, VALUES), max_size=3))
def test_odd_python_values(value):
    for read in (read_dataset, read_run):
        with contextlib.suppress(KeysiftError):
            read(value)
