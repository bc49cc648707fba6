"""The default's list reads well."""

from itertools import permutations

import pytest

import keysift
from keysift.evaluation.normalise import Normaliser

NEWS = (
    "The Federal Reserve raised interest rates on Wednesday. The Bank of England may follow, as "
    "higher interest rates cool the housing market. Distributed ledgers got no mention."
)


def test_no_phrase_is_a_piece_of_a_clause():
    found = dict(keysift.extract(NEWS, top_n=30))
    assert {"Federal Reserve", "interest rates", "housing market"} <= found.keys()
    assert [phrase for phrase in found if {"raised", "follow", "got"} & set(phrase.split())] == []


def test_a_name_with_a_small_word_stays_whole():
    found = dict(keysift.extract(NEWS, top_n=30))
    assert "Bank of England" in found
    assert not {"Bank", "England"} & found.keys()


@pytest.mark.parametrize("top_n", [10, 30])
def test_no_phrase_is_inside_another(sample_texts, top_n):
    normalise = Normaliser()
    for found in keysift.Extractor().extract_many(sample_texts, top_n):
        padded = [f" {normalise(keyphrase.phrase)} " for keyphrase in found]
        assert [pair for pair in permutations(padded, 2) if pair[0] in pair[1]] == []
