"""`keysift extract`: what it reads, and how it carries on or stops."""

import gzip
import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import keysift
from keysift import limits
from keysift.io.seen_ids import SeenIds


def tar(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return stream.getvalue()


def test_spans_index_the_decoded_file(write, extract):
    text = "Café news\r\n\r\nThe tanker sank.\r\nThe tanker leaked."
    (record,) = extract(write("a.txt", text.encode("utf-16")), "-n", 1).records
    assert record["id"] == "a.txt"
    assert [text[start:end] for start, end in record["keyphrases"][0]["spans"]] == ["tanker"] * 2


@pytest.mark.parametrize(
    ("stdin", "found"),
    [
        (b"Tankers.", {"stdin": ["Tankers"]}),
        (b"", {"stdin": []}),
        (b"[1] Tankers.", {"stdin": ["Tankers"]}),
        (b'{"id": 1, "text": "Oil"}\n{"id": 2, "text": null}', {"1": ["Oil"], "2": []}),
        (b'{"id": 1, "summary": "Oil"}', {"1": ["Oil"]}),
        (gzip.compress(b"id;text\na;Oil\n", mtime=0), {"a": ["Oil"]}),
    ],
)
def test_standard_input_is_recognised(extract, stdin, found):
    assert extract("-", stdin=stdin).found == found


def test_the_input_format_can_be_forced(extract):
    assert extract("--input-format", "csv", stdin=b"text\nOil\n").found == {"1": ["Oil"]}


def test_a_batch_names_bad_files_and_goes_on(write, extract):
    write("docs/a.txt", "Oil")
    write("docs/bad.pdf", "Not a PDF")
    write("docs/.hidden", "Secret")
    write("docs/logo.png", b"\x89PNG")
    write("docs/more/b.tar.gz", tar({"./c.md": b"# Gas", "../../escape.txt": b"Coal"}))
    write("docs/t1.csv", "id,text\n1,Wind\n2,这是一个关于石油泄漏的故事\n")
    write("docs/t2.jsonl", [{"id": 1, "text": "Tides"}])
    done = extract("docs")
    assert done.found == {
        "a.txt": ["Oil"],
        "more/b.tar/c.md": ["Gas"],
        "more/b.tar/../../escape.txt": ["Coal"],
        "1": ["Wind"],
        "t2.jsonl:1": ["Tides"],
    }
    assert done.status == 2
    for part in ("bad.pdf", "logo.png", "t1.csv, line 3", "1 file and 1 row", "5 documents"):
        assert part in done.err
    assert not list(Path().rglob("escape.txt"))


def test_labelled_layouts_keep_their_ids(write, extract):
    write("set.zip", {"docsutf8/a.txt": "Oil", "keys/a.key": "oil", "lan.txt": "en"})
    assert extract("set.zip").found == {"a": ["Oil"]}
    assert len(extract("sample").found) == len(extract("Sample").found) == 30


def test_a_row_for_each_phrase_is_still_one_document(write, extract):
    assert extract(write("a.csv", "id,text,phrase\na,Oil,x\na,Oil ,y\n")).found == {"a": ["Oil"]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"id": 1, "text": "Oil"}\n{"id": ', "line 2"),
        ("a.jsonl", [{"id": n % 70, "text": "Oil"} for n in range(71)], "line 71: the id '0'"),
        ("a.jsonl", [{"foo": "Oil", "bar": "Gas"}], "--text-column"),
        ("a.csv", "title,stuff\nOil,It leaked all over the beach today\n", "'title', 'stuff'"),
        ("a.json", {"a": ["oil", "gas"]}, "no text column"),
        ("a.txt", "x" * 200_000, "token length limit"),
        ("a.txt.gz", gzip.compress(b"Oil leaks. " * 99)[:-9], "cannot be read"),
        ("a.zip", {}, "no documents"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_one_bad_input_gives_one_message_and_keeps_the_old_output(
    write, extract, name, content, message
):
    done = extract(write(name, content), "-o", write("out.jsonl", "earlier"))
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert message in done.err
    assert Path("out.jsonl").read_text() == "earlier"
    assert sorted(os.listdir()) == [name, "out.jsonl"]  # noqa: PTH208


def test_an_interrupted_run_keeps_the_old_output(write, extract, monkeypatch):
    def interrupted(self, texts, **_):
        next(texts)
        yield []
        raise KeyboardInterrupt

    monkeypatch.setattr(keysift.Extractor, "extract_many", interrupted)
    for format in ("jsonl", "xlsx", "parquet"):
        assert extract("sample", "--format", format, "-o", write("out", "earlier")).status == 130
        assert [path.read_text() for path in Path().iterdir()] == ["earlier"]


def test_inputs_are_never_overwritten(write, extract):
    write("docs/a.txt", "Oil")
    Path("link.txt").symlink_to("docs/a.txt")
    for source, output in (("docs/a.txt", "link.txt"), ("docs", "./docs/a.txt")):
        assert "it is an input" in extract(source, "-o", output).err
    assert Path("docs/a.txt").read_text() == "Oil"
    assert extract("docs", "-o", "docs/new.jsonl").status == 0


def test_frequencies_come_from_the_collection_or_a_saved_file(write, extract):
    texts = ["Harbour. Harbour. Tanker.", "Harbour. Ferry.", "Harbour. Crane."]
    write("a.jsonl", [{"text": text} for text in texts])
    fitted = keysift.Extractor("tfidf").fit(texts).extract(texts[0])
    done = extract(
        "-", "-m", "tfidf", "--save-statistics", "df", stdin=Path("a.jsonl").read_bytes()
    )
    assert done.records[0]["keyphrases"] == [phrase.to_dict() for phrase in fitted]
    write("a.txt", texts[0])
    for options, expected in (
        (["--statistics", "df"], fitted),
        ([], keysift.extract(texts[0], "tfidf")),
    ):
        (record,) = extract("a.txt", "-m", "tfidf", *options).records
        assert record["keyphrases"] == [phrase.to_dict() for phrase in expected]


def test_limits_are_named(write, extract, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_CHARACTERS", 100)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 5000)
    assert "limit of 100 characters" in extract(write("a.txt", "oil " * 26)).err
    assert "limit of 100 characters" in extract(write("a.csv", "text\n" + "oil " * 26)).err
    for name, content in (
        ("a.zip", {"a.txt": "oil " * 2000}),
        ("a.tgz", tar({"a.txt": b"oil " * 2000})),
        ("a.jsonl.gz", gzip.compress(b"\n" * 6000)),
    ):
        assert "limit of 5,000 bytes" in extract(write(name, content)).err
    nested = b"Oil"
    for _ in range(6):
        nested = gzip.compress(nested)
    assert "limit of 5 deep" in extract(write("a.gz", nested)).err


def test_ids_are_remembered_beyond_memory():
    seen = SeenIds()
    assert {seen.claim(str(number), number) for number in range(6000)} == {None}
    assert (seen.claim("7", 0), seen.claim("5999", 0)) == (7, 5999)
    seen.close()


def test_a_closed_pipe_is_quiet():
    arguments = [sys.executable, "-m", "keysift", "extract", "sample", "-m", "tf", "-n", "200"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0
