import json
import os
import subprocess
import sys

import pytest

import keysift

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")

DATASET = [
    {"id": "a", "text": "Tankers spill petroleum.", "keyphrases": ["petroleum"]},
    {"id": "b", "text": "Glaciers melt.", "keyphrases": ["melt"]},
]


def longest_words(text):
    return sorted(text.strip(".").split(), key=len, reverse=True)


@pytest.mark.parametrize(
    "function",
    [
        longest_words,
        lambda text: iter(longest_words(text)),
        lambda text: [(word, rank) for rank, word in enumerate(longest_words(text))],
        lambda text: [{"phrase": word} for word in longest_words(text)],
    ],
)
def test_any_function_enters_compare_and_its_order_decides(function):
    comparison = keysift.compare(DATASET, {"mine": function}, measures=["MRR"])
    assert comparison.datasets[0].systems[0].scores["MRR"] == 0.75


def test_a_function_that_gives_no_phrases_is_named():
    with pytest.raises(keysift.InputError, match=r"'upper' gave .* must return a list"):
        keysift.compare(DATASET, [str.upper])


def test_yake_scores_as_its_own_output_does(sample):
    theirs = pytest.importorskip("yake").KeywordExtractor(top=100).extract_keywords
    run = {document.id: [phrase for phrase, _ in theirs(document.text)] for document in sample}
    [system] = keysift.compare(sample, {"yake package": theirs}).datasets[0].systems
    assert system.scores["MAP"] == keysift.evaluate(sample, run)["MAP"] > 0


@pytest.fixture
def with_plugin(tmp_path):
    """Runs the command line with a package installed that registers methods."""
    (tmp_path / "wordy.py").write_text(
        "def longest(text):\n    return sorted(text.strip('.').split(), key=len, reverse=True)\n"
    )
    (info := tmp_path / "wordy-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: wordy\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[keysift.methods]\nlongest = wordy:longest\nbroken = wordy:absent\ntf = wordy:absent\n"
    )
    (tmp_path / "data.jsonl").write_text("\n".join(map(json.dumps, DATASET)))

    def run(command):
        return subprocess.run(
            [sys.executable, "-m", "keysift", *command.split()],
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
        )

    return run


def test_a_registered_method_is_listed(with_plugin):
    assert "longest" in with_plugin("methods").stdout


def test_a_registered_method_takes_controls_and_gets_spans(with_plugin):
    done = with_plugin("extract data.jsonl -m longest:stop_words=petroleum -n 1 --format jsonl")
    [found] = json.loads(done.stdout.splitlines()[0])["keyphrases"]
    assert found == {"phrase": "Tankers", "score": 1, "spans": [[0, 7]]}


def test_a_registered_method_is_compared_and_replaces_none_of_ours(with_plugin):
    done = with_plugin("compare data.jsonl -m longest -m tf --measures MRR --format json")
    systems = json.loads(done.stdout)["datasets"][0]["systems"]
    scores = {system["name"]: system["scores"]["MRR"] for system in systems}
    assert scores.keys() == {"longest", "tf"}
    assert scores["longest"] == 0.75


def test_a_broken_registration_is_explained(with_plugin):
    done = with_plugin("extract data.jsonl -m broken")
    assert done.returncode == 2
    assert "'broken' comes from another package, which failed to load" in done.stderr
