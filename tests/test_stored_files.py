"""Files that a release wrote keep opening. Never rewrite a fixture: a new format adds its own."""

from dataclasses import replace
from math import log2
from pathlib import Path

import pytest

import keysift
from keysift.methods import statistics
from keysift.methods.learned import model

FIXTURES = Path(__file__).with_name("fixtures")

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")


@pytest.mark.parametrize("stored", [model.FORMAT, statistics.FORMAT], ids=lambda each: each.kind)
def test_every_format_version_has_a_fixture(stored):
    names = {path.stem for path in FIXTURES.glob(f"{stored.kind}-*")}
    assert names == {f"{stored.kind}-{version + 1}" for version in range(stored.version)}


def test_model_1_keeps_its_card_and_its_scores():
    extractor = keysift.load(FIXTURES / "model-1.keysift")
    card = extractor.card
    assert card["trained_on"] == {"dataset": "sample", "documents": 8, "keyphrases": 55}
    assert (card["options"]["max_words"], card["options"]["stop_phrases"]) == (4, ["last year"])
    assert (card["language"], card["seed"], card["cross_validation"]["folds"]) == ("en", 3, 5)
    found = extractor.extract("Crude oil leaked from a tanker near the salt marsh.", 3)
    expected = {"Crude oil": 0.774, "salt marsh": 0.361, "tanker": 0.093}
    assert dict(found) == pytest.approx(expected, abs=0.02)


def test_model_1_knows_the_documents_it_was_trained_on():
    sample = keysift.load_dataset("sample")
    twelve = replace(sample, documents=sample.documents[:12])
    [result] = keysift.compare(twelve, [FIXTURES / "model-1.keysift"]).datasets
    assert result.systems[0].seen == 8


def test_statistics_1_keep_their_counts():
    # Of the three documents counted, two have a tidal turbine, one has ferries and none has seals.
    extractor = keysift.Extractor("tfidf").load_statistics(FIXTURES / "statistics-1.frequencies")
    expected = {"Seals": log2(4 / 1), "Ferries": log2(4 / 2)}
    expected |= dict.fromkeys(["Tidal", "turbines", "Tidal turbines"], log2(4 / 3))
    assert dict(extractor.extract("Tidal turbines. Ferries. Seals.")) == pytest.approx(expected)


@pytest.mark.parametrize("extension", ["jsonl", "json", "csv", "tsv", "xlsx", "parquet"])
def test_a_run_keeps_its_ids_and_order(extension):
    if extension == "parquet":
        pytest.importorskip("pyarrow", reason="needs the parquet extra")
    gold = {"a": ["tidal turbine"], "b": ["harbour"]}
    result = keysift.evaluate(gold, FIXTURES / f"run.{extension}", ["MRR", "P"])
    assert result.per_document == {"a": {"MRR": 1, "P": 0.5}, "b": {"MRR": 0.5, "P": 0.5}}
