"""Where a guess about a table could give a wrong score, the user is told."""

import json
from pathlib import Path

import pytest

import keysift
from keysift.cli.main import main

STORY = "Crude oil leaked from a tanker near the salt marsh. " * 8


@pytest.fixture
def evaluate(tmp_path, monkeypatch, capsys):
    """What `evaluate` says on stderr about a table of twelve rows."""
    monkeypatch.chdir(tmp_path)

    def evaluate(header, row, first_id=1, run="run.json"):
        rows = [row.format(n=number, story=STORY) for number in range(12, 0, -1)]
        Path("gold.csv").write_text("\n".join([header, *rows]))
        Path("run.json").write_text(json.dumps({first_id + at: ["oil"] for at in range(12)}))
        assert main(["evaluate", "gold.csv", run]) == 0
        return capsys.readouterr().err

    return evaluate


def test_a_plain_table_raises_no_doubt(evaluate):
    assert evaluate("id,text,keywords", "{n},{story},oil;tanker") == ""


@pytest.mark.parametrize(
    ("header", "row", "options", "said"),
    [
        ("Ref.,text,keywords", "{n},{story},oil", {}, "if the ids are 'Ref.'"),
        ("text,keywords", "{story},oil;tanker", {"first_id": 0}, "start at 0"),
        ("id,summary,Story Text,tags", "{n},Oil leaks.,{story},oil", {}, "not 'Story Text'"),
        ("id,text,keywords,,", "{n},{story},oil,tanker,marsh", {}, "unnamed columns after"),
        ("id,keywords,mine", "{n},oil;tanker,marsh", {"run": "gold.csv"}, "the gold itself"),
    ],
)
def test_a_doubt_is_named(evaluate, header, row, options, said):
    assert said in evaluate(header, row, **options)


def test_a_doubt_about_the_language_reaches_the_report(tmp_path):
    text = "Le chef de la ville a visité le musée et il est parti dans la nuit avec les autres. "
    records = [{"id": "a", "text": 5 * text, "keyphrases": ["musée"]}]
    with pytest.warns(keysift.KeysiftWarning):
        keysift.compare(records, ["tf"], report=tmp_path / "report.html")
    assert "looks like French" in (tmp_path / "report.html").read_text("utf-8")


def test_explain_shows_what_it_read_from_a_run(tmp_path, capsys):
    (tmp_path / "run.json").write_text(json.dumps({"oil-spill": "1. **Estuary**\n2. seals"}))
    assert (
        main(["explain", "sample", f"--run=llm={tmp_path}/run.json", "--document=oil-spill"]) == 0
    )
    assert "Its top phrases: Estuary; seals" in capsys.readouterr().out
