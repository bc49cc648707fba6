"""One measurement in this fresh process, printed as JSON. `run.py` calls it.

python benchmarks/measure.py FUNCTION ARGUMENT...
"""

import json
import os
import random
import resource
import sys
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from time import perf_counter

import inputs
from inputs import corpus, texts_of

TOP = 10
Extract = Callable[[list[str]], list[list[str]]]


def system(name: str, one_by_one: bool = False) -> Extract:
    """`library` or `library:method`, as a function from texts to their best phrases."""
    library, _, method = name.partition(":")
    if library == "keysift":
        import keysift

        method, fitted, _ = method.partition("+fit")
        extractor = keysift.Extractor(method)

        def extract(texts: list[str]) -> list[list[str]]:
            if fitted:
                extractor.fit(texts)
            found = map(extractor.extract, texts) if one_by_one else extractor.extract_many(texts)
            return [[keyphrase.phrase for keyphrase in keyphrases] for keyphrases in found]

        return extract
    if library == "rapid-textrank":
        import rapid_textrank

        rapid = getattr(rapid_textrank, method)(top_n=TOP, language="en")
        return lambda texts: [[p.text for p in rapid.extract_keywords(t).phrases] for t in texts]
    if library == "yake-rust":
        import yake_rust

        rust = yake_rust.Yake(language="en")
        return lambda texts: [[phrase for phrase, _ in rust.get_n_best(t, n=TOP)] for t in texts]
    import yake

    python = yake.KeywordExtractor(top=TOP)
    return lambda texts: [[phrase for phrase, _ in python.extract_keywords(t)] for t in texts]


def timed(extract: Extract, texts: list[str]) -> dict:
    extract(texts_of("marujo.test")[:5])
    start = perf_counter()
    phrases = extract(texts)
    seconds = perf_counter() - start
    words = sum(len(text.split()) for text in texts)
    return {"seconds": seconds, "words": words, "megabytes": peak_megabytes(), "phrases": phrases}


def peak_megabytes() -> float:
    # On Linux, getrusage would include the peak of the process that started this one.
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def collection(name: str) -> dict:
    texts = texts_of("duc2001", "marujo.train")
    if not name.startswith("keysift"):  # The peers score lower on hard-wrapped lines.
        texts = [" ".join(text.split()) for text in texts]
    return timed(system(name), texts)


def short_texts(name: str) -> dict:
    openings = [text.split()[:150] for text in texts_of("duc2001")]
    texts = [" ".join(words) for words in openings if len(words) == 150]
    return timed(system(name, one_by_one=True), texts)


def long_text(name: str, words: str) -> dict:
    return timed(system(name), [inputs.long_text(int(words))])


def command(*arguments: str) -> dict:
    """A keysift command, imports included."""
    start = perf_counter()
    from keysift.cli.main import main

    if status := main(list(arguments)):
        sys.exit(status)
    return {"seconds": perf_counter() - start, "megabytes": peak_megabytes()}


def scoring(name: str) -> dict:
    """MAP, MRR, nDCG@10, P@10 and R@10 for 100,000 documents of 20 phrases."""
    pool = sorted({phrase for item in corpus("inspec.train") for phrase in item["keyphrases"]})
    rng = random.Random(0)
    gold, run = {}, {}
    for number in range(100_000):
        phrases = rng.sample(pool, 25)
        gold[str(number)], run[str(number)] = rng.sample(phrases, 10), phrases[:20]
    score = keysift_scorer() if name == "keysift" else trec_scorer()
    score({"a": ["warm up"]}, {"a": ["warm ups"]})
    start = perf_counter()
    mean_average_precision = score(gold, run)
    return {"seconds": perf_counter() - start, "MAP": mean_average_precision}


def keysift_scorer() -> Callable[[dict, dict], float]:
    from keysift import evaluate

    return lambda gold, run: evaluate(gold, run, ["MAP", "MRR", "nDCG@10", "P@10", "R@10"])["MAP"]


def trec_scorer() -> Callable[[dict, dict], float]:
    import pytrec_eval
    from nltk.stem import PorterStemmer

    stem = cache(PorterStemmer().stem)

    def keys(phrases: list[str]) -> dict[str, int]:
        return dict.fromkeys((" ".join(map(stem, item.lower().split())) for item in phrases), 1)

    def score(gold: dict, run: dict) -> float:
        qrels = {name: keys(phrases) for name, phrases in gold.items()}
        ranked = {
            name: {key: -float(rank) for rank, key in enumerate(keys(phrases))}
            for name, phrases in run.items()
        }
        measures = {"map", "recip_rank", "ndcg_cut.10", "P.10", "recall.10"}
        scores = pytrec_eval.RelevanceEvaluator(qrels, measures).evaluate(ranked)
        return sum(document["map"] for document in scores.values()) / len(scores)

    return score


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if hasattr(os, "sched_setaffinity") and sys.argv[1] != "command":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
