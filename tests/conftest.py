import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("quick")

# Tests use the encoder only if it is cached already.
os.environ["HF_HUB_OFFLINE"] = "1"


@pytest.fixture(scope="session")
def data():
    """The folder of benchmark corpora, archives, reference runs and treebanks."""
    folder = os.environ.get("KEYSIFT_DATA")
    if not folder:
        pytest.skip("set KEYSIFT_DATA to the benchmark data folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def benchmarks(data):
    """DUC, Marujo and Inspec, by the names of their reference runs."""
    import keysift

    def records(name, split):
        lines = (data / "corpora" / f"{name}.jsonl").read_text("utf-8").strip().split("\n")
        return [json.loads(line) | {"split": split} for line in lines]

    def with_splits(name):
        both = records(f"{name}.train", "train") + records(f"{name}.test", "test")
        return keysift.load_dataset(both)

    return {
        "duc2001": keysift.load_dataset(data / "corpora/duc2001.jsonl"),
        "marujo.test": with_splits("marujo"),
        "inspec.test": with_splits("inspec"),
    }


@pytest.fixture(scope="session")
def sample_texts():
    import keysift

    return [document.text for document in keysift.load_dataset("sample")]


@pytest.fixture(scope="session")
def encoder():
    """The folder of EmbedRank's default model."""
    pytest.importorskip("onnxruntime", reason="needs the embed extra")
    hub = pytest.importorskip("huggingface_hub", reason="needs the embed extra")
    path = hub.try_to_load_from_cache("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    if not isinstance(path, str):
        pytest.skip("run `keysift extract sample -m embedrank` once, to download its model")
    return Path(path).parents[1]


@pytest.fixture
def f1():
    """Each method's F1@10 on a dataset."""
    import keysift

    def measure(dataset, methods, **options):
        result = keysift.compare(dataset, methods, measures=["F1@10"], depth=15, **options)
        return {system.name: system.scores["F1@10"] for system in result.datasets[0].systems}

    return measure
