import json
from pathlib import Path

import pytest

import keysift
from keysift import OptionError
from keysift.cli.main import main
from keysift.evaluation.result import FORMATS

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run a command line in a folder with gold.jsonl and run.json."""
    monkeypatch.chdir(tmp_path)
    gold = {"id": 1, "text": "An oil spill hit the coast.", "keyphrases": ["oil spill", "coast"]}
    Path("gold.jsonl").write_text(json.dumps(gold))
    Path("run.json").write_text(json.dumps({"1": ["ship", "Oil spills", "ships"]}))

    def run(line):
        return main(line.split()), *capsys.readouterr()

    return run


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


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evaluate gold.jsonl absent.json", "absent.json"),
        ("evaluate gold.jsonl run.json --measures MAPP", "Did you mean 'MAP'"),
        ("evaluate gold.jsonl run.json --trec run.json", "Cannot create the folder"),
        ("compare gold.jsonl -m tfidff", "tfidf"),
        ("compare gold.jsonl --run a=run.json --run a=run.json", "Two runs are named"),
        ("compare gold.jsonl -m tf --run tf=run.json", "Two systems are named"),
        ("compare gold.jsonl --run a=", "NAME=FILE"),
        ("compare run.json -m tf", "no texts"),
        ("compare gold.jsonl --plot bars.txt", ".png"),
        ("compare gold.jsonl --report gold.jsonl", ".html"),
        ("explain gold.jsonl --model absent.keysift", "absent.keysift"),
        ("compare gold.jsonl --report absent/report.html", "folder that exists"),
        ("compare gold.jsonl --depth 0", "depth"),
        ("compare gold.jsonl --seed -1", "seed"),
        ("explain gold.jsonl --document 2", "no document '2'"),
    ],
)
def test_bad_calls_exit_2_with_one_message(command, line, message):
    status, out, err = command(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_an_input_is_never_overwritten(command):
    Path("run.json").rename("run.txt")
    status, _, err = command("evaluate gold.jsonl run.txt --trec .")
    assert status == 2
    assert "overwrite" in err
    assert "Oil spills" in Path("run.txt").read_text()


def test_a_run_must_be_given_a_name():
    with pytest.raises(OptionError, match="by name"):
        keysift.compare({"d": ["a"]}, runs={"d": ["a"]})
