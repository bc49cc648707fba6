import pytest
from hypothesis import given
from hypothesis import strategies as st

import keysift
from keysift import InputError, OptionError
from keysift.evaluation.normalise import Normaliser
from keysift.evaluation.presence import TextIndex

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")

DATASET = [
    {
        "id": 1,
        "text": "The tanker leaked crude oil near Alaska. Cleanup crews waited for calm weather.",
        "keyphrases": ["tankers", "Alaska", "cleanup crews", "weather", "pollution"],
    },
    {"id": 2, "text": "Wheat prices rose.", "keyphrases": ["wheat prices"]},
]
RUN = {1: ["tanker", "crews waited", "crude oil", "alaska"], 2: ["wheat prices"]}


def test_each_gold_phrase_gets_one_cause():
    explanation = keysift.explain(DATASET, run=RUN, top_n=3)
    assert [
        (outcome.phrase, outcome.cause, outcome.rank, outcome.overlapped_by)
        for outcome in explanation.per_document["1"]
    ] == [
        ("tankers", "hit", 1, None),
        ("Alaska", "ranked_too_low", 4, None),
        ("cleanup crews", "overlapped", 2, "crews waited"),
        ("weather", "never_a_candidate", None, None),
        ("pollution", "not_in_text", None, None),
    ]
    assert list(explanation.causes.values()) == [2, 1, 1, 1, 1]
    assert explanation.recall == keysift.evaluate(DATASET, RUN, "R@3")["R@3"]
    assert explanation.best_recall == pytest.approx((2 / 5 + 1) / 2)


def test_one_document_lists_its_phrases():
    text = str(keysift.explain(DATASET, run=RUN, document=1, top_n=3))
    for words in ("hit at rank 1", "ranked too low (at 4)", 'overlapped by "crews waited"'):
        assert words in text
    assert "wheat" not in text


def test_a_training_document_can_be_explained():
    split = [DATASET[0] | {"split": "train"}, DATASET[1] | {"split": "test"}]
    assert list(keysift.explain(split, run=RUN, document=1).per_document) == ["1"]


def test_candidates_bound_a_methods_recall():
    narrow, wide = (
        keysift.explain("sample", f"tf:candidates={rule}") for rule in ("runs", "ngrams")
    )
    assert narrow.recall < narrow.best_recall < wide.best_recall
    compared = keysift.compare("sample", ["tf:candidates=runs"]).datasets[0].systems[0]
    assert narrow.recall == compared.scores["R@10"]


def test_bad_calls():
    with pytest.raises(OptionError, match="no document '7'"):
        keysift.explain(DATASET, run=RUN, document=7)
    with pytest.raises(OptionError, match="not both"):
        keysift.explain(DATASET, "tf", run=RUN)
    with pytest.raises(OptionError, match="top_n"):
        keysift.explain(DATASET, run=RUN, top_n=0)
    with pytest.raises(InputError, match="no texts"):
        keysift.explain({1: ["a"]}, run=RUN)


@given(st.text(), st.text())
def test_occurrences_have_the_right_offsets_whatever_surrounds_them(before, after):
    text = f"{before} Oil\nspi\u00adlls {after}"
    index = TextIndex(text, Normaliser(), stemmed_gold=False)
    start = len(before) + 1
    assert (start, start + 11) in map(index.span, index.occurrences("oil spill"))
