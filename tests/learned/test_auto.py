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


@pytest.mark.parametrize("more", ["", " The Bank said that inflation was high."])
def test_a_name_with_a_small_word_stays_whole(more):
    found = dict(keysift.extract(NEWS + more, top_n=30))
    assert "Bank of England" in found
    assert not {"Bank", "England"} & found.keys()


@pytest.mark.parametrize("top_n", [10, 30])
def test_no_phrase_is_inside_another(sample_texts, top_n):
    normalise = Normaliser()
    for found in keysift.Extractor().extract_many(sample_texts, top_n):
        padded = [f" {normalise(keyphrase.phrase)} " for keyphrase in found]
        assert [pair for pair in permutations(padded, 2) if pair[0] in pair[1]] == []


def found_of(pair, language="en"):
    text = {"en": "They chose the {} and not the {}.", "pt": "Falou de {} e não de {}."}[language]
    return [phrase for phrase, _ in keysift.extract(text.format(*pair), "auto", 30, language)]


@pytest.mark.parametrize(
    "pair",
    [
        ("hepatitis B vaccine", "hepatitis C vaccine"),
        ("Austrian government", "Australian government"),
        ("intracellular fluid", "intercellular fluid"),
    ],
)
def test_terms_that_look_alike_both_stay(pair):
    assert set(found_of(pair)) == set(pair)


@pytest.mark.parametrize(
    ("pair", "language"),
    [
        (("colour printer", "color printer"), "en"),
        (("healthcare", "health care"), "en"),
        (("virus", "viruses"), "en"),
        (("eleição", "eleições"), "pt"),
    ],
)
def test_one_term_spelt_two_ways_comes_once(pair, language):
    assert len(set(found_of(pair, language)) & set(pair)) == 1
