"""Accuracy beside pke's and yake's runs on the public benchmarks."""

import csv
import gzip
import json

import pytest

from keysift.api.systems import run_systems
from keysift.evaluation.normalise import Normaliser

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")

METHODS = [
    "tf", "tfidf", "yake", "textrank", "singlerank", "topicrank", "positionrank",
    "multipartiterank", "firstphrases", "kpminer",
]  # fmt: skip


@pytest.mark.parametrize("corpus", ["duc2001", "marujo.test", "inspec.test"])
def test_no_method_falls_behind_its_reference(data, benchmarks, f1, corpus):
    with (data / "reference/scores.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["corpus"] == corpus]
    ours = f1(benchmarks[corpus], METHODS)
    gaps = {row["method"]: ours[row["method"]] - float(row["F1@10"]) for row in rows}
    assert len(gaps) == len(METHODS)
    assert min(gaps.values()) >= -0.015, gaps


def test_top_tens_resemble_the_reference(data, benchmarks):
    normalise = Normaliser()

    def top_ten(phrases):
        return set(list(dict.fromkeys(map(normalise, phrases)))[:10])

    for system in run_systems(benchmarks["duc2001"], METHODS, language="en", depth=15):
        with gzip.open(data / f"reference/runs/duc2001.{system.name}.jsonl.gz") as file:
            theirs = {line["id"]: top_ten(line["keyphrases"]) for line in map(json.loads, file)}
        shared = sum(len(top_ten(system.run[id_]) & theirs[id_]) for id_ in theirs)
        assert shared / (10 * len(theirs)) >= 0.6, system.name


@pytest.mark.parametrize(("corpus", "least"), [("duc2001", 0.30), ("inspec.test", 0.40)])
def test_auto_on_documents_it_has_not_seen(benchmarks, f1, corpus, least):
    assert f1(benchmarks[corpus], ["auto"])["auto"] >= least


@pytest.mark.parametrize("corpus", ["duc2001", "marujo.test"])
def test_auto_was_not_trained_on_the_test_sets(benchmarks, corpus):
    assert run_systems(benchmarks[corpus], ["auto"], language="en", depth=1)[0].seen == 0


def test_embedrank(benchmarks, f1, encoder):
    assert f1(benchmarks["duc2001"], ["embedrank"])["embedrank"] >= 0.28
