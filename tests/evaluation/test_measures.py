import csv
import json
import random
from math import log2

import pytest
import pytrec_eval

import keysift
from keysift import OptionError

TREC_NAMES = {
    "MAP": "map", "MAP@5": "map_cut_5", "MRR": "recip_rank", "P@5": "P_5", "P@10": "P_10",
    "R@10": "recall_10", "P@O": "Rprec", "nDCG": "ndcg", "nDCG@5": "ndcg_cut_5", "P": "set_P",
    "R": "set_recall", "F1@M": "set_F",
}  # fmt: skip


def score(gold, ranked, measure, **options):
    return keysift.evaluate({"d": gold}, {"d": ranked}, [measure], **options)[measure]


def graded(**grades):
    return [{"phrase": phrase, "grade": grade} for phrase, grade in grades.items()]


def trec_scores(qrels, run, **options):
    ranked = {id_: {p: float(-at) for at, p in enumerate(phrases)} for id_, phrases in run.items()}
    evaluator = pytrec_eval.RelevanceEvaluator(qrels, set(TREC_NAMES.values()), **options)
    return evaluator.evaluate(ranked)


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("P@2", 1 / 2),
        ("P@10", 2 / 10),
        ("P", 2 / 5),
        ("R@2", 1 / 3),
        ("R", 2 / 3),
        ("F1@2", 2 / 5),
        ("F1@O", 1 / 3),
        ("F1@M", 1 / 2),
        ("MRR", 1 / 2),
        ("MRR@1", 0),
        ("MAP", (1 / 2 + 2 / 4) / 3),
        ("MAP@2", (1 / 2) / 3),
        ("MAP_hits", (1 / 2 + 2 / 4) / 2),
        ("MAP_hits@1", 0),
        ("MAP_min@2", (1 / 2) / 2),
        ("nDCG", (1 / log2(3) + 1 / log2(5)) / (1 + 1 / log2(3) + 1 / 2)),
        ("nDCG@2", (1 / log2(3)) / (1 + 1 / log2(3))),
        ("R@999999999999", 2 / 3),
    ],
)
def test_worked_example(measure, expected):
    assert score(list("abc"), list("xaybz"), measure) == pytest.approx(expected)


def test_earlier_hits_raise_map_and_ndcg_but_not_precision():
    early, late = (
        keysift.evaluate({"d": list("abcdef")}, {"d": list(ranked)})
        for ranked in ("abcdefwxyz", "wxyzabcdef")
    )
    assert early["P@10"] == late["P@10"] == 0.6
    assert early["MAP"] == 1 > late["MAP"]
    assert early["nDCG@10"] == 1 > late["nDCG@10"]


def test_fractional_and_negative_grades():
    gold = graded(a=1.5, b=0.25, c=-1)
    ideal = 1.5 + 0.25 / log2(3)
    assert score(gold, list("bca"), "nDCG") == pytest.approx((0.25 - 1 / log2(3) + 0.75) / ideal)
    assert score(gold, ["c"], "nDCG") == pytest.approx(-1 / ideal)
    assert score(gold, list("bca"), "MAP") == pytest.approx((1 + 2 / 3) / 2)


def test_exponential_gain():
    expected = (1 + 7 / log2(3)) / (7 + 1 / log2(3))
    assert score(graded(a=3, b=1), list("ba"), "nDCG_exp@2") == pytest.approx(expected)


def test_huge_grades_do_not_overflow():
    assert score(graded(a=5000, b=1), list("ba"), "nDCG_exp@2") == pytest.approx(1 / log2(3))


def test_the_penalty_falls_on_wrong_predictions_within_the_cutoff():
    expected = (1 - 0.5 / log2(3)) / (1 + 1 / log2(3))
    assert score(list("ab"), list("axy"), "nDCG@2", penalty_grade=-0.5) == pytest.approx(expected)
    assert score(["a"], ["a"], "nDCG@10", penalty_grade=-1) == 1
    assert score(["a"], [], "nDCG@10", penalty_grade=-1) == 0
    assert score(graded(a=1, b=0), list("ab"), "nDCG", penalty_grade=-1) == 1


def test_precision_over_the_list():
    assert score(list("abc"), list("ax"), "P@10", precision_over="list") == 1 / 2
    assert score(list("abc"), list("axy"), "P@1", precision_over="list") == 1
    assert score(list("abc"), [], "P@10", precision_over="list") == 0


@pytest.mark.parametrize(
    ("average", "precision", "recall", "f1"),
    [
        ("macro", 3 / 4, 3 / 4, 2 / 3),
        ("micro", 3 / 4, 3 / 5, 2 * 3 / (4 + 5)),
        ("f1-of-means", 3 / 4, 3 / 4, 3 / 4),
    ],
)
def test_averages(average, precision, recall, f1):
    gold, run = {1: list("a"), 2: list("abcd")}, {1: list("ax"), 2: list("ab")}
    scores = keysift.evaluate(gold, run, "P@2,R@2,F1@2", average=average)
    assert list(scores.values()) == pytest.approx([precision, recall, f1])


def test_depth_counts_distinct_phrases():
    assert score(list("ab"), list("aaxb"), "R", depth=2) == 1 / 2
    assert score(list("ab"), list("aaxb"), "R", depth=3) == 1


@pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")
@pytest.mark.parametrize(("highest_grade", "min_grade"), [(1, 1), (4, 1), (4, 3)])
def test_equals_pytrec_eval_on_generated_runs(highest_grade, min_grade):
    rng = random.Random(highest_grade + min_grade)
    words = [f"w{number}" for number in range(30)]
    qrels = {
        f"d{number}": {"w0": 1}
        | {
            word: rng.randint(0, highest_grade)
            for word in rng.sample(words[1:], rng.randint(0, 12))
        }
        for number in range(300)
    }
    run = {id_: rng.sample(words, rng.randint(1, 25)) for id_ in qrels}
    gold = {id_: graded(**grades) for id_, grades in qrels.items()}
    ours = keysift.evaluate(gold, run, TREC_NAMES, min_grade=min_grade).per_document
    for id_, theirs in trec_scores(qrels, run, relevance_level=min_grade).items():
        expected = {name: theirs[trec_name] for name, trec_name in TREC_NAMES.items()}
        assert ours[id_] == pytest.approx(expected, abs=1e-9)


def test_graded_ndcg_on_fao30_equals_pytrec_eval(data):
    from nltk.stem import PorterStemmer

    def key(phrase):
        return " ".join(map(PorterStemmer().stem, phrase.lower().split()))

    path, rng = data / "corpora" / "fao30.graded.jsonl", random.Random(0)
    qrels, run = {}, {}
    for record in map(json.loads, path.read_bytes().splitlines()):
        by_grade = sorted(record["keyphrases"], key=lambda gold: gold["grade"])
        qrels[record["id"]] = {key(gold["phrase"]): gold["grade"] for gold in by_grade}
        phrases = [gold["phrase"] for gold in by_grade] + [f"w{number}" for number in range(20)]
        run[record["id"]] = rng.sample(phrases, 20)
    ours = keysift.evaluate(path, run, "nDCG,nDCG@5").per_document
    keys = {id_: dict.fromkeys(map(key, phrases)) for id_, phrases in run.items()}
    assert len(ours) == 30
    for id_, theirs in trec_scores(qrels, keys).items():
        expected = {"nDCG": theirs["ndcg"], "nDCG@5": theirs["ndcg_cut_5"]}
        assert ours[id_] == pytest.approx(expected, abs=1e-9)


@pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")
@pytest.mark.parametrize("corpus", ["duc2001", "marujo.test", "inspec.test"])
def test_reproduces_the_reference_scores(data, corpus):
    gold = keysift.load_dataset(data / "corpora" / f"{corpus}.jsonl")
    table = csv.DictReader((data / "reference" / "scores.csv").read_text().splitlines())
    rows = [row for row in table if row.pop("corpus") == corpus]
    assert len(rows) >= 7
    for row in rows:
        run = data / "reference" / "runs" / f"{corpus}.{row.pop('method')}.jsonl.gz"
        expected = {name: float(value) for name, value in row.items()}
        assert dict(keysift.evaluate(gold, run, row)) == pytest.approx(expected, abs=0.003), run


def test_names_ignore_case_and_have_aliases():
    scores = keysift.evaluate({"d": ["a"]}, {"d": ["x", "a"]}, ["ap", "RR", "Precision@2", "f1@o"])
    assert list(scores) == ["MAP", "MRR", "P@2", "F1@O"]
    assert scores["map"] == scores["AP"] == scores["rr"] == scores["precision@2"] == 0.5
    assert "nDCG" not in scores
    assert scores.get("nonsense") is None


@pytest.mark.parametrize(
    ("measures", "message"),
    [
        ("ndgc@10", "Did you mean 'nDCG@10'"),
        ("P@0", "bad cutoff"),
        ("P@-1", "bad cutoff"),
        ("P@", "bad cutoff"),
        ("P@1.5", "bad cutoff"),
        ("P@²", "bad cutoff"),
        ([], "at least one"),
    ],
)
def test_bad_measures(measures, message):
    with pytest.raises(OptionError, match=message):
        keysift.evaluate({"d": ["a"]}, {"d": ["a"]}, measures)
