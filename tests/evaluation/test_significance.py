import numpy as np
import pytest
from scipy import stats

import keysift
from keysift.evaluation.comparison import Comparison
from keysift.evaluation.conventions import Conventions
from keysift.evaluation.gold import Gold
from keysift.evaluation.measures import Statistics, parse_measures
from keysift.evaluation.significance import bootstrap_intervals, holm, permutation_p_values
from keysift.evaluation.standings import rank_systems
from keysift.types import SystemRun

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")


def gold_of(documents):
    return {f"d{number}": ["a"] for number in range(documents)}


def run_with_hits_at(ranks):
    return {f"d{at}": [*"uvwxyz"[: rank - 1], "a"] for at, rank in enumerate(ranks)}


def standings(**ranks):
    runs = {name: run_with_hits_at(each) for name, each in ranks.items()}
    return keysift.compare(gold_of(max(map(len, runs.values()))), runs=runs).datasets[0]


@pytest.mark.parametrize(("documents", "tolerance"), [(5, 1e-12), (12, 1e-12), (60, 0.025)])
@pytest.mark.parametrize("seed", range(3))
def test_p_values_agree_with_scipy(documents, tolerance, seed):
    # Tenths, as P@10 gives, make many permutations tie with what was observed.
    a, b = np.random.default_rng(seed).integers(5, size=(2, documents)) / 10
    expected = stats.permutation_test(
        (np.round(a * 10), np.round(b * 10)),
        lambda x, y, axis: np.sum(x - y, axis=axis),
        permutation_type="samples",
        random_state=seed,
    ).pvalue
    p_values = permutation_p_values([Statistics(a[:, None]), Statistics(b[:, None])], seed)
    assert p_values[0, 1] == pytest.approx(expected, abs=tolerance)


def test_pooled_scores_are_permuted_as_pooled_scores():
    a, b = np.random.default_rng(0).integers(1, 9, size=(2, 10, 2)).astype(float)
    both = np.vstack([a, b])

    def pooled(means):
        return means[..., 0] / means[..., 1]

    expected = stats.permutation_test(
        (np.arange(10), np.arange(10, 20)),
        lambda x, y: pooled(both[x].mean(axis=0)) - pooled(both[y].mean(axis=0)),
        permutation_type="samples",
    ).pvalue
    p_values = permutation_p_values([Statistics(a, pooled), Statistics(b, pooled)], seed=0)
    assert p_values[0, 1] == pytest.approx(expected)


def test_intervals_agree_with_scipy():
    scores = np.random.default_rng(0).beta(2, 5, size=200)
    expected = stats.bootstrap((scores,), np.mean, method="percentile", random_state=0)
    [interval] = bootstrap_intervals([Statistics(scores[:, None])], seed=0)
    assert interval == pytest.approx(tuple(expected.confidence_interval), abs=0.002)


def test_holm_worked_example():
    assert holm([0.04, 0.01, 0.03, 0.6, 0.7]) == pytest.approx([0.12, 0.05, 0.12, 1, 1])


@pytest.mark.parametrize("systems", [2, 4])
def test_equal_systems_are_rarely_told_apart(systems):
    rng, trials = np.random.default_rng(systems), 300
    gold = Gold(keysift.load_dataset(gold_of(13)), Conventions())
    false_findings = 0
    for _ in range(trials):
        ranks = rng.integers(1, 7, size=(systems, 13))
        runs = [SystemRun(str(at), run_with_hits_at(each)) for at, each in enumerate(ranks)]
        result = rank_systems(gold, runs, parse_measures("MAP"), seed=0)
        false_findings += len(result.tied_with_best) < systems - 1
    assert false_findings / trials <= 0.06


def test_a_clear_winner():
    result = standings(weak=[1] * 2 + [2] * 17 + [1], strong=[1] * 19 + [2])
    assert (result.best, result.tied_with_best) == ("strong", [])
    assert result.verdict == "strong wins on MAP, with 0.975 against 0.575 for weak (p < 0.001)."
    weak = result.systems[1]
    assert (weak.wins, weak.ties, weak.losses) == (1, 2, 17)


def test_a_system_ties_with_its_copy():
    ranks = [1, 2, 3] * 10
    result = standings(first=ranks, copy=ranks, weak=[6] * 30)
    assert (result.best, result.tied_with_best) == ("first", ["copy"])
    assert (result.systems[1].p_value, result.systems[1].ties) == (1, 30)
    assert result.verdict == "first and copy are too close to call on MAP; first beats the rest."


@pytest.mark.parametrize("documents", [1, 9])
def test_a_handful_of_documents_names_no_winner(documents):
    result = standings(weak=[5] * documents, strong=[1] * documents)
    assert result.verdict.startswith("Too few documents")
    assert (result.best, result.tied_with_best) == ("strong", ["weak"])


def test_the_seed_decides_every_draw():
    ranks = np.random.default_rng(0).integers(1, 7, size=(2, 40))
    runs = dict(zip("ab", map(run_with_hits_at, ranks), strict=True))
    first, again, other = (
        keysift.compare(gold_of(40), runs=runs, seed=seed).to_dict() for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_model_that_saw_the_documents_wins_only_with_a_caveat():
    gold = Gold(keysift.load_dataset(gold_of(20)), Conventions())
    runs = [
        SystemRun("mine", run_with_hits_at([1] * 20), seen=20),
        SystemRun("other", run_with_hits_at([3] * 20)),
    ]
    result = rank_systems(gold, runs, parse_measures("MAP"), seed=0)
    assert "but mine was trained on 20 of the 20 documents" in result.verdict
    assert "mine*" in str(Comparison([result]))


def test_on_duc_positionrank_beats_tf_and_ties_with_its_copy(data):
    runs = {
        name: data / "reference" / "runs" / f"duc2001.{method}.jsonl.gz"
        for name, method in [("tf", "tf"), ("pr", "positionrank"), ("copy", "positionrank")]
    }
    [result] = keysift.compare(data / "corpora" / "duc2001.jsonl", runs=runs).datasets
    assert (result.best, result.tied_with_best) == ("pr", ["copy"])
    assert result.systems[2].p_value < 0.001
