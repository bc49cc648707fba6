"""`evaluate`, `compare`, `explain` and `audit`."""

import json
from pathlib import Path

import pytest

import keysift
from keysift import OptionError
from keysift.evaluation.result import FORMATS

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")


def test_evaluate_prints_json(command):
    status, out, err = command("evaluate gold.jsonl run.json --measures mrr,P@4 --format json")
    result = json.loads(out)
    assert (status, err, result["documents"]) == (0, "", 1)
    assert result["scores"] == {"MRR": 0.5, "P@4": 0.25}
    assert result["signature"].startswith("data:gold#")


def test_flags_reach_the_scores(command):
    _, out, _ = command(
        "evaluate gold.jsonl run.json --format json --matching overlap --min-overlap 0.7 "
        "--gold-subset present --precision-over list --average micro --min-grade 1 "
        "--penalty-grade -0.5 --depth 3 --stemmed-gold --trec trec"
    )
    assert (
        "matching:overlap>=0.7|stemmer:porter|gold:present,stemmed|precision:list|average:micro|"
        "relevant:>=1|penalty:-0.5|depth:3"
    ) in json.loads(out)["signature"]
    assert Path("trec/qrels.txt").read_text() == "1 0 oil%20spill 1\n1 0 coast 1\n"


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("detail", ["", "--per-document"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("evaluate gold.jsonl run.json", "0.25"),
        ("compare gold.jsonl --run mine=run.json", "mine"),
        ("explain gold.jsonl --run run.json", "coast"),
        ("audit run.json", "gold"),
    ],
)
def test_every_command_has_every_format(command, line, expected, format, detail):
    status, out, _ = command(f"{line} --format {format} {detail}")
    assert status == 0
    assert expected in out


def test_compare_with_no_arguments_is_a_labelled_demo(command):
    status, out, err = command("compare --format json --plot bars.svg --report report.html")
    [dataset] = json.loads(out)["datasets"]
    scores = [system["scores"]["MAP"] for system in dataset["systems"]]
    assert (status, dataset["name"]) == (0, "sample")
    assert len(scores) >= 7
    assert scores == sorted(scores, reverse=True)
    assert all(system["words_per_second"] > 0 for system in dataset["systems"])
    assert "a demo, not evidence" in err
    assert "a demo, not evidence" in Path("report.html").read_text(encoding="utf-8")
    assert dataset["best"] in Path("bars.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("flags", "names"),
    [("--run run.json", {"run"}), ("-m tf --run a=run.json", {"tf", "a"})],
)
def test_compare_runs_only_the_methods_asked_for(command, flags, names):
    _, out, _ = command(f"compare gold.jsonl {flags} --format json")
    assert {system["name"] for system in json.loads(out)["datasets"][0]["systems"]} == names


def test_compare_takes_models_beside_methods(command):
    assert command("train sample -o mine.keysift --no-cross-validate")[0] == 0
    _, out, _ = command("compare gold.jsonl --model mine.keysift -m tf --format json")
    systems = json.loads(out)["datasets"][0]["systems"]
    assert {system["name"] for system in systems} == {"mine.keysift", "tf"}


def test_what_extract_wrote_for_a_folder_is_scored_against_its_gold(command):
    Path("texts").mkdir()
    Path("texts/1.txt").write_text("Coast. Coast. Ship.")
    assert command("extract texts -m tf -o found.csv")[0] == 0
    _, out, err = command("evaluate gold.jsonl found.csv --format json")
    assert json.loads(out)["scores"]["MRR"] == 1
    assert "without their folders and file extensions" in err


def test_the_language_can_be_detected(command):
    text = "Le pétrolier a coulé dans la baie et les plages sont couvertes de pétrole depuis hier."
    Path("gold.jsonl").write_text(json.dumps({"id": 1, "text": text, "keyphrases": ["baie"]}))
    assert "|language:fr|" in command("evaluate gold.jsonl run.json --language auto")[1]


def test_a_report_that_cannot_be_written_fails_before_the_work(tmp_path):
    steps = []
    with pytest.raises(keysift.InputError, match="folder does not exist"):
        keysift.compare(
            "sample", "tf", report=tmp_path / "absent/a.html", progress=lambda *s: steps.append(s)
        )
    assert steps == []


def test_an_input_is_never_overwritten(command):
    Path("run.json").rename("run.txt")
    status, _, err = command("evaluate gold.jsonl run.txt --trec .")
    assert status == 2
    assert "overwrite" in err
    assert "Oil spills" in Path("run.txt").read_text()


def test_a_run_must_be_given_a_name():
    with pytest.raises(OptionError, match="by name"):
        keysift.compare({"d": ["a"]}, runs={"d": ["a"]})
