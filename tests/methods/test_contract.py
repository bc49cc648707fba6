"""What holds for every method in the registry."""

import json
import math
import os
import re
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import keysift
from keysift.analysis.folding import INVISIBLE, fold
from keysift.analysis.words import stop_words
from keysift.evaluation.normalise import Normaliser
from keysift.methods.registry import BUILT_IN

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")
normalise = Normaliser()

TEXT = (
    'The café\'s solar panel feeds the "island grid". A lithium-ion battery stores the surplus\n'
    "power for the night.\n\nThe first solar panel was costly, and the island grid isn't stable."
)


@pytest.fixture(params=BUILT_IN, scope="module")
def method(request):
    if request.param == "embedrank":
        request.getfixturevalue("encoder")
    return request.param


def phrases(text, method, top_n=30, **options):
    return [found.phrase for found in keysift.extract(text, method, top_n, **options)]


def folded(found):
    return [fold(phrase).casefold() for phrase in found]


def test_the_published_cases(data, method):
    for line in (data / "cases/text.jsonl").read_text("utf-8").strip().split("\n"):
        case = json.loads(line)
        found = phrases(case["text"], method)
        lower = [phrase.lower() for phrase in found]
        everything = "\t".join(lower)
        assert case.get("empty", not found) == (not found), case["id"]
        assert len(set(lower)) == len(lower), case["id"]
        assert all(part in everything for part in case.get("must_contain", ())), case["id"]
        assert all(part in "\t".join(found) for part in case.get("must_contain_exact_case", ()))
        assert not any(part in everything for part in case.get("must_not_contain", ())), case["id"]
        assert not set(lower) & set(case.get("must_not_equal", ())), case["id"]
        assert len(set(lower) & set(case.get("at_most_one_of", ()))) <= 1, case["id"]
        if "same_as" in case:
            assert set(folded(found)) == set(folded(phrases(case["same_as"], method))), case["id"]


RETYPINGS = {
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "ligatures": lambda text: text.replace("fi", "ﬁ"),
    "full width": lambda text: "".join(
        chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text
    ),
    "invisible": lambda text: "\ufeff" + text.replace("a", "a\u200b").replace("o", "\u00ado\u2060"),
    "curly quotes": lambda text: text.replace(' "', " “").replace('"', "”").replace("'", "’"),
    "tex quotes": lambda text: text.replace(' "', " ``").replace('"', "''"),
    "guillemets": lambda text: text.replace(' "', " «").replace('"', "»"),
    "hyphens": lambda text: text.replace("-", "\u2011"),
    "spaces": lambda text: text.replace(" ", "\u00a0\u2009"),
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "separators": lambda text: text.replace("\n\n", "\u2029").replace("\n", "\u2028"),
    "capitals": str.upper,
    "lower case": str.lower,
    "title case": lambda text: re.sub(r"(?<![\w'-])\w", lambda first: first[0].upper(), text),
}


@pytest.mark.parametrize("retyping", RETYPINGS)
def test_retyping_changes_no_result(method, retyping):
    retyped = RETYPINGS[retyping](TEXT)
    assert folded(phrases(retyped, method)) == folded(phrases(TEXT, method))


@pytest.mark.parametrize("term", [".NET", "Node.js", "AI", "EU", "US", "5G", "R&D", "F#", "TCP/IP"])
def test_terms_are_found_whole(method, term):
    found = phrases(f"The market for {term} is large. The report is about {term}, he said.", method)
    assert term in " ".join(found).split()


@pytest.mark.parametrize("mark", [*"。！؟।\0\x1b→•😀|", "...", " --- ", "\n\n", " www.a.org "])
def test_no_phrase_holds_or_crosses_a_mark(method, mark):
    found = phrases(f"The turbine{mark}Boiler valves are old.", method)
    assert "turbine" in found
    assert not any("turbine" in phrase and phrase != "turbine" for phrase in found)


def test_inflections_merge_under_the_first_spelling(method):
    text = "The Heat Pumps are new, and the heat pump is quiet."
    found = {k.phrase: k.spans for k in keysift.extract(text, method, 30)}
    assert found["Heat Pumps"] == ((4, 14), (32, 41))
    assert "heat pump" not in found


_PIECES = st.sampled_from([
    "solar", "panel", "panels", "Panel", "the", "of", "C++", "U.S.", "J.", "l'eau", "'s", "ﬁlter",
    "re\u0301sume\u0301", "ＧＲＩＤ", "한글", "\u1112\u1161\u11ab",
    "İ", "ß", "℃", "²", "𝐁old", "\ud800",
    "\u00ad", "\u200b", "\u0301", "\r\n", "\n", ". ", ", ", "-", "😀", "7", *" " * 10,
])  # fmt: skip
_TEXTS = st.lists(_PIECES, max_size=25).map("".join) | st.text(max_size=40)


@settings(max_examples=60)
@given(texts=st.lists(_TEXTS, min_size=1, max_size=4))
def test_spans_are_occurrences_whatever_the_batch(method, texts):
    extractor = keysift.Extractor(method)
    for text, found in zip(texts, extractor.extract_many(texts, 30), strict=True):
        assert found == extractor.extract(text, 30)
        assert [k.score for k in found] == sorted((k.score for k in found), reverse=True)
        for keyphrase in found:
            assert math.isfinite(keyphrase.score)
            cuts = [text[start:end] for start, end in keyphrase.spans]
            assert " ".join(INVISIBLE.sub("", cuts[0]).split()) == keyphrase.phrase
            assert {normalise(cut) for cut in cuts} == {normalise(keyphrase.phrase)}


@given(text=st.text(max_size=60), language=st.sampled_from(["fr", "pt", "es", "de", "ru", "auto"]))
def test_any_text_in_any_language_has_true_spans(text, language):
    for keyphrase in keysift.extract(text, language=language):
        start, end = keyphrase.spans[0]
        assert " ".join(INVISIBLE.sub("", text[start:end]).split()) == keyphrase.phrase


def test_threads_batches_and_depth_change_no_result(method, sample_texts):
    texts = sample_texts[: 4 if method == "embedrank" else None]
    extractor = keysift.Extractor(method)
    with ThreadPoolExecutor(4) as pool:
        one_by_one = list(pool.map(extractor.extract, texts))
    assert [found[:10] for found in extractor.extract_many(texts, 25)] == one_by_one


def test_the_hash_seed_changes_no_result():
    methods = [name for name in BUILT_IN if name != "embedrank"]
    program = f"import keysift; print([keysift.extract({TEXT!r}, m, 30) for m in {methods}])"
    outputs = {
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | seed)
        for seed in ({"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2"})
    }
    assert len(outputs) == 1


@pytest.mark.parametrize("rule", ["ngrams", "chunks", "runs", "nouns", "generous"])
def test_any_candidate_rule_works(method, rule):
    assert "battery" in " ".join(phrases(TEXT, method, candidates=rule))
    assert phrases("", method, candidates=rule) == phrases("of 12", method, candidates=rule) == []


@pytest.mark.parametrize(("low", "high"), [(1, 1), (2, 2), (2, 4), (3, None)])
def test_length_limits(method, sample_texts, low, high):
    found = phrases(sample_texts[0], method, min_words=low, max_words=high)
    assert found
    assert all(low <= len(phrase.split()) <= (high or 5) for phrase in found)


def test_stop_words_and_stop_phrases(method):
    assert "panel" not in " ".join(phrases(TEXT, method, stop_words=["Panels"]))
    assert "island grid" in phrases(TEXT, method)
    assert "island grid" not in phrases(TEXT, method, stop_phrases=["Island Grids"])


def test_vocabulary(method):
    vocabulary = ["Solar Panels", "power for the night", "stable", "tidal turbine"]
    found = phrases(TEXT, method, vocabulary=vocabulary)
    assert set(found) == {"solar panel", "power for the night", "stable"}
    assert phrases(TEXT, method, vocabulary=[]) == []


def test_a_stop_phrase_lets_no_worse_phrase_in(method):
    text = "The city council approved the plant."
    left = phrases(text, method, diversity=0, stop_phrases=["city council", "plant"])
    assert set(left) < set(phrases(text, method, diversity=0))


def test_a_vocabulary_is_found_anywhere_and_in_any_batch(method):
    extractor = keysift.Extractor(method, vocabulary=["The Hague", "IT", "volcano"])
    text = f"The Hague likes it. {'It rains. ' * 250} The volcano erupted."
    found = extractor.extract(text)
    assert dict(found).keys() == {"The Hague", "volcano"}
    assert list(extractor.extract_many(["Hello.", text]))[1] == found


@pytest.mark.parametrize("term", ["vitamin A", "vitamin D", "World War I"])
def test_a_term_keeps_its_letter(method, term):
    assert term in phrases(f"The book on {term} is long, and the film on {term} is short.", method)


def test_a_shouted_small_word_is_no_acronym(method):
    assert phrases("IT IS A PANEL.", method) == phrases("IT'S THE PANEL.", method) == ["PANEL"]


def test_diversity(method, sample_texts):
    def stem_sets(diversity):
        found = phrases(sample_texts[1], method, 10, candidates="ngrams", diversity=diversity)
        assert len(found) == 10
        words = [set(phrase.lower().split()) - stop_words("en") for phrase in found]
        sets = [set(map(normalise, own)) for own in words]
        return [(one, other) for at, one in enumerate(sets) for other in sets[:at]]

    assert not any(one <= other or other <= one for one, other in stem_sets(0.1))
    assert not any(one & other for one, other in stem_sets(1))
