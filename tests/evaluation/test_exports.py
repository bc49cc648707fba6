import csv
import io
import json
import pickle
import xml.etree.ElementTree as ET

import numpy as np
import pytest
import pytrec_eval

import keysift
from keysift import InputError, OptionError

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")

AWKWARD = "=a|b_$x$ & <i>50%\x1b[2J"
GOLD = {"d1": ["oil spill", "tanker"], "=d2": ["ship"]}


@pytest.fixture
def comparison():
    runs = {"plain": {"d1": ["tanker"], "=d2": ["port"]}, AWKWARD: GOLD}
    return keysift.compare(GOLD, runs=runs, measures="MAP,P@1")


def test_json_holds_the_documented_keys(comparison):
    [dataset] = json.loads(comparison.to_text("json", per_document=True))["datasets"]
    assert list(dataset) == [
        "name", "documents", "signature", "measure", "best", "tied_with_best", "verdict", "systems",
    ]  # fmt: skip
    assert dataset["systems"][1] == {
        "name": "plain",
        "scores": {"MAP": 0.25, "P@1": 0.5},
        "intervals": {"MAP": [0, 0.5], "P@1": [0, 1]},
        "words_per_second": None,
        "seen": 0,
        "p_value": 0.5,
        "wins": 0,
        "ties": 0,
        "losses": 2,
        "missing": 0,
        "per_document": {"d1": {"MAP": 0.5, "P@1": 1}, "=d2": {"MAP": 0, "P@1": 0}},
    }


def test_csv_keeps_formulas_as_text_and_numbers_as_numbers(comparison):
    rows = list(csv.DictReader(io.StringIO(comparison.to_text("csv", per_document=True))))
    assert (rows[1]["system"], rows[1]["id"], rows[1]["MAP"]) == (f"'{AWKWARD}", "'=d2", "1.0")
    negative = keysift.evaluate({"d": ["a"]}, {"d": ["x"]}, "nDCG", penalty_grade=-1)
    assert negative.to_text("csv").splitlines()[1].startswith("-1.0,")


def test_names_stay_text_in_every_format(comparison):
    assert r"| =a\|b\_\$x\$ \& \<i>50%\\x1b[2J | **1.000** |" in comparison.to_text("markdown")
    assert (
        r"=a\textbar{}b\_\$x\$ \& \textless{}i\textgreater{}50\%\textbackslash{}x1b{[}2J & "
        r"\textbf{1.000} &"
    ) in comparison.to_text("latex")
    assert "&lt;i&gt;" in comparison._repr_html_()
    assert "<i>" not in comparison._repr_html_()
    assert "\x1b" not in str(comparison)


def test_an_unknown_format_is_refused(comparison):
    with pytest.raises(OptionError, match="Did you mean 'latex'"):
        comparison.to_text("tex")


@pytest.mark.parametrize("to_frame", ["to_pandas", "to_polars"])
def test_frames(comparison, to_frame):
    frame = getattr(comparison, to_frame)()
    assert list(frame["system"]) == [AWKWARD, "plain"]
    assert list(frame["MAP"]) == [1, 0.25]
    by_document = getattr(comparison.datasets[0].systems[1].scores, to_frame)(per_document=True)
    assert dict(zip(by_document["id"], by_document["MAP"], strict=True)) == {"d1": 0.5, "=d2": 0}


def test_plot_has_a_bar_for_each_system_and_dataset(tmp_path):
    runs = {"half": {"d1": ["tanker"], "=d2": ["ship"]}, AWKWARD: GOLD}
    comparison = keysift.compare(
        [keysift.load_dataset(GOLD), keysift.load_dataset({"d1": GOLD["d1"]})], runs=runs
    )
    figure = comparison.plot(tmp_path / "bars.svg")
    assert [bar.get_width() for bar in figure.axes[0].patches] == [1, 0.75, 1, 0.5]
    texts = list(ET.parse(tmp_path / "bars.svg").getroot().itertext())
    assert AWKWARD.replace("\x1b", r"\x1b") in texts
    assert "dataset (2) (n = 1)" in texts


def test_plot_formats(comparison, tmp_path):
    comparison.plot(tmp_path / "bars.PNG")
    assert (tmp_path / "bars.PNG").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(OptionError, match=r"\.png, \.svg or \.pdf"):
        comparison.plot(tmp_path / "bars.docx")


@pytest.fixture(params=["stemmed", "overlap"])
def exported(request, tmp_path):
    gold = {
        "doc 1": [["ship", "vessel"], {"phrase": "oil spill", "grade": 3}, "50% café"],
        "doc#2": ["tanker"],
        "unanswered": ["port"],
    }
    run = {
        "doc 1": ["vessels", "oil", "ship", "50% Café", "Vessel", "oil spills"],
        "doc#2": ["port", "tankers"],
    }
    scores = keysift.evaluate(gold, run, "MAP,nDCG@5,P@5,MRR", matching=request.param)
    return list(scores.values()), *scores.to_trec(tmp_path / "trec")


def test_pytrec_eval_reads_the_trec_files(exported):
    expected, qrels, run = exported
    names = ["map", "ndcg_cut_5", "P_5", "recip_rank"]
    evaluator = pytrec_eval.RelevanceEvaluator(
        pytrec_eval.parse_qrel(qrels.read_text().splitlines()), set(names)
    )
    by_query = evaluator.evaluate(pytrec_eval.parse_run(run.read_text().splitlines())).values()
    means = [sum(scores[name] for scores in by_query) / len(by_query) for name in names]
    assert means == pytest.approx(expected, abs=1e-9)


def test_ranx_reads_the_trec_files(exported, monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # Compiling takes a minute.
    monkeypatch.setenv("IR_DATASETS_HOME", str(tmp_path))
    ranx = pytest.importorskip("ranx")
    expected, qrels, run = exported
    theirs = ranx.evaluate(
        ranx.Qrels.from_file(str(qrels)),
        ranx.Run.from_file(str(run)),
        ["map", "ndcg@5", "precision@5", "mrr"],
    )
    assert list(theirs.values()) == pytest.approx(expected, abs=1e-9)


def test_trec_refuses_fractional_grades(tmp_path):
    scores = keysift.evaluate({"d": [{"phrase": "a", "grade": 0.5}]}, {"d": ["a"]})
    with pytest.raises(InputError, match="whole grades"):
        scores.to_trec(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "options", [{}, {"language": "fr", "average": "micro"}, {"average": "f1-of-means"}]
)
def test_results_can_be_pickled(options):
    gold, run = {"a": ["oil", "gas"]}, {"a": ["coal", "gas"]}
    comparison = keysift.compare(gold, runs={"mine": run}, **options)
    for result in (keysift.evaluate(gold, run, **options), comparison):
        copy = pickle.loads(pickle.dumps(result))
        assert copy.to_dict(per_document=True) == result.to_dict(per_document=True)


def test_changing_an_exported_dict_leaves_the_result_alone():
    comparison = keysift.compare({"a": ["oil"]}, runs={"mine": {"a": ["oil"]}})
    before = comparison.to_text("json", per_document=True)
    [dataset] = comparison.to_dict(per_document=True)["datasets"]
    dataset["tied_with_best"].append("other")
    dataset["systems"][0]["per_document"]["a"].clear()
    assert comparison.to_text("json", per_document=True) == before


def test_a_numpy_count_is_exported_as_a_number():
    gold = [{"id": "a", "text": "Oil.", "keyphrases": ["oil"]}]
    explanation = keysift.explain(gold, run={"a": ["oil"]}, top_n=np.int64(5))
    assert '"top_n": 5' in explanation.to_text("json")


def test_measures_that_are_no_names_are_an_option_error():
    with pytest.raises(OptionError, match="Unknown measure '5'"):
        keysift.evaluate({"a": ["oil"]}, {"a": ["oil"]}, 5)


def test_csv_guards_formulas_but_not_negative_numbers():
    gold = {"-1": ["oil"], "=A1": ["oil"]}
    text = keysift.evaluate(gold, gold, ["MRR"]).to_text("csv", per_document=True)
    assert text == "id,MRR\n-1,1.0\n'=A1,1.0"
