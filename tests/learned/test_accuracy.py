import random
from dataclasses import replace

import pytest

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")


@pytest.mark.parametrize(
    ("corpus", "least"), [("duc2001", 0.40), ("marujo.test", 0.25), ("inspec.test", 0.44)]
)
def test_with_all_labels(benchmarks, f1, corpus, least):
    assert f1(benchmarks[corpus], ["learned"])["learned"] >= least


@pytest.mark.parametrize(
    ("corpus", "best_peer"), [("duc2001", 0.284), ("marujo.test", 0.184), ("inspec.test", 0.333)]
)
def test_with_thirty_documents(benchmarks, f1, corpus, best_peer):
    dataset, scores = benchmarks[corpus], []
    for seed in range(5):
        chosen = random.Random(seed).sample(dataset.train.documents, 30)
        documents = [replace(item, split="train") for item in chosen]
        documents += [replace(item, split="test") for item in dataset.test if item not in chosen]
        scores.append(f1(replace(dataset, documents=tuple(documents)), ["learned"])["learned"])
    assert sum(scores) / 5 >= best_peer + 0.04


def test_shuffled_labels_collapse(benchmarks, f1):
    dataset = benchmarks["duc2001"]
    labels = [document.keyphrases for document in dataset]
    random.Random(0).shuffle(labels)
    shuffled = [replace(item, keyphrases=gold) for item, gold in zip(dataset, labels, strict=True)]
    assert f1(replace(dataset, documents=tuple(shuffled)), ["learned"])["learned"] < 0.05
