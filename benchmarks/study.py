"""The accuracy figures in the manual, from the corpora in $KEYSIFT_DATA.

python benchmarks/study.py [--charts FOLDER] [PART...]
"""

import argparse
import csv
import random
from dataclasses import replace
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from charts import draw_learning_curves
from frame import parse_parts, show
from inputs import corpus, data_path, long_text

import keysift
from keysift import Dataset
from keysift.methods import registry, topicgraph

STATISTICAL = ["tf", "tfidf", "yake"]
GRAPH = ["textrank", "singlerank", "topicrank", "positionrank"]
# EmbedRank needs an extra, and takes a hundred times as long.
BUILT_IN = [name for name in registry.BUILT_IN if name != "embedrank"]
DRAWS = 5


def dataset(name: str, language: str = "en") -> Dataset:
    if name in ("marujo", "inspec"):
        splits = "train", "test"
        records = [item | {"split": s} for s in splits for item in corpus(f"{name}.{s}")]
    else:
        records = corpus(name)
    return replace(keysift.load_dataset(records, language=language), name=name)


def f1(labelled: Dataset, methods: list[str]) -> dict[str, float]:
    """Each method's F1@10, best first."""
    [result] = keysift.compare(labelled, methods, measures=["F1@10"], depth=15).datasets
    return {system.name: system.scores["F1@10"] for system in result.systems}


def classic(charts: Path | None) -> None:
    datasets = [dataset("duc2001"), dataset("marujo")]
    comparison = keysift.compare(datasets, [*STATISTICAL, *GRAPH])
    print(comparison, end="\n\n")
    if charts:
        comparison.plot(charts / "study.png")


def claims(charts: Path | None) -> None:
    rows = []
    pairs = [(graph, rival) for graph in GRAPH for rival in STATISTICAL]
    for labelled in dataset("duc2001"), dataset("marujo"):
        for pair in pairs:
            row = [labelled.name, *pair]
            for measure in "F1@10", "MAP":
                [result] = keysift.compare(labelled, pair, measures=[measure]).datasets
                scores = {system.name: system.scores[measure] for system in result.systems}
                row.append(f"{scores[pair[0]] - scores[pair[1]]:+.3f}")
                row.append(f"{min(1, len(pairs) * result.systems[1].p_value):.3f}")
            rows.append(row)
    header = ["dataset", "graph", "statistical", "F1@10", "p", "MAP", "p"]
    show(f"The graph method's lead, with p multiplied by the {len(pairs)} pairs", header, rows)


def candidates(charts: Path | None) -> None:
    duc, methods = dataset("duc2001"), [*STATISTICAL, *GRAPH]
    rows = []
    for rule in "own", "ngrams", "runs", "nouns":
        # PositionRank would otherwise keep its own limit of three words.
        options = f":candidates={rule},max_words={3 if rule == 'ngrams' else 5}" * (rule != "own")
        found = f1(duc, [method + options for method in methods])
        scores = {method: found[method + options] for method in methods}
        graph, statistical = ([scores[name] for name in kind] for kind in (GRAPH, STATISTICAL))
        gaps = mean(graph) - mean(statistical), max(graph) - max(statistical)
        rows.append([rule, *map("{:.3f}".format, scores.values()), *map("{:+.3f}".format, gaps)])
    show("F1@10 on DUC by candidates", ["rule", *methods, "gap of means", "gap of bests"], rows)


def methods(charts: Path | None) -> None:
    with data_path("reference/scores.csv").open() as file:
        peers = {
            (row["corpus"].removesuffix(".test"), row["method"]): f"{float(row['F1@10']):.3f}"
            for row in csv.DictReader(file)
        }
    names = "duc2001", "marujo", "inspec"
    scores = {name: f1(dataset(name), BUILT_IN) for name in names}
    rows = [[method] for method in scores["duc2001"]]
    for row in rows:
        for name in names:
            row += [f"{scores[name][row[0]]:.3f}", peers.get((name, row[0]), "")]
    header = ["method", *(title for name in names for title in (name, "peer"))]
    show("F1@10 beside pke and yake", header, rows)


def transfer(charts: Path | None) -> None:
    rows = []
    for name, language in ("fao30.graded", "en"), ("wikinews-fr", "fr"), ("bn-pt", "pt"):
        scores = f1(dataset(name, language), [*BUILT_IN, "learned"])
        auto, learned = scores.pop("auto"), scores.pop("learned")
        best = next(iter(scores))
        figures = scores[best], scores["yake"], auto, learned
        rows.append([name, best, *map("{:.3f}".format, figures)])
    header = ["dataset", "best other", "its F1@10", "yake", "auto", "learned"]
    show("F1@10 on other kinds of text", header, rows)


def learning(charts: Path | None) -> None:
    curves, rivals = {}, {}
    for labelled in map(dataset, ("duc2001", "marujo", "inspec")):
        curve = {
            size: mean(trained_on_a_few(labelled, size, seed) for seed in range(DRAWS))
            for size in (10, 30, 100)
        }
        # Without splits, each of the five folds trains on the other four.
        everything = round(len(labelled.train) * (1 if labelled.has_splits else 0.8))
        curves[labelled.name] = curve | {everything: f1(labelled, ["learned"])["learned"]}
        rivals[labelled.name] = next(iter(f1(labelled, BUILT_IN).items()))
    rows = [
        [name, *map("{:.3f}".format, curve.values()), str(max(curve))]
        for name, curve in curves.items()
    ]
    show("F1@10 by training documents", ["dataset", "10", "30", "100", "all", "all is"], rows)
    if charts:
        draw_learning_curves(curves, rivals, charts / "learning.png")


def trained_on_a_few(labelled: Dataset, size: int, seed: int) -> float:
    chosen = random.Random(seed).sample(labelled.train.documents, size)
    documents = [replace(item, split="train") for item in chosen]
    documents += [replace(item, split="test") for item in labelled.test if item not in chosen]
    return f1(replace(labelled, documents=tuple(documents)), ["learned"])["learned"]


def caps(charts: Path | None) -> None:
    """What the topic graphs lose by approximating on long texts."""
    papers = keysift.load_dataset(corpus("semeval2010")[:100])
    rows = []
    for method in "topicrank", "multipartiterank":

        def top_phrases(method: str = method) -> list[set[str]]:
            texts = [*(paper.text for paper in papers), long_text(30_000)]
            found = keysift.Extractor(method).extract_many(texts)
            return [{keyphrase.phrase for keyphrase in own} for own in found]

        capped, capped_f1 = top_phrases(), f1(papers, [method])[method]
        with patch.multiple(topicgraph, MAX_CANDIDATES=10**9, BLOCK=10**9):
            exact, exact_f1 = top_phrases(), f1(papers, [method])[method]
        *shared, in_book = [len(one & other) for one, other in zip(capped, exact, strict=True)]
        figures = f"{capped_f1:.3f}", f"{exact_f1:.3f}", f"{mean(shared):.1f}", str(in_book)
        rows.append([method, *figures])
    header = ["method", "F1@10", "exact F1@10", "top 10 shared", "in 30,000 words"]
    show("Topic graphs with and without their caps, on 100 papers", header, rows)


def main() -> None:
    every_part = classic, claims, candidates, methods, transfer, learning, caps
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--charts", type=Path, metavar="FOLDER", help="where to draw the charts")
    parts, args = parse_parts(parser, every_part)
    for part in parts:
        part(args.charts)


if __name__ == "__main__":
    main()
