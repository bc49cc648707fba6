import gc
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

import keysift
from keysift import InputError, KeysiftWarning, OptionError
from keysift.evaluation.conventions import CHOICES
from keysift.evaluation.key_hashes import BLANK, key_hashes
from keysift.evaluation.normalise import Normaliser

pytestmark = pytest.mark.filterwarnings("error::keysift.KeysiftWarning")

TEXT = "Exxon's tanker caused oil spills. Crews saw an African-American captain."


def score(gold, ranked, measure="R", text=None, **options):
    record = {"id": "d", "keyphrases": gold} | ({"text": text} if text else {})
    return keysift.evaluate([record], {"d": ranked}, [measure], **options)[measure]


@pytest.mark.parametrize(
    ("matching", "gold", "predicted", "matches"),
    [
        ("stemmed", "Keyword Extractor", "keyword  extractors", True),
        ("stemmed", "Keyword Extractor", "extractor", False),
        ("stemmed", "Keyword Extractor", "extractor keyword", False),
        ("stemmed", "caf\u00e9 owner's e-mail", "CAFE\u0301 owner\u2019s e\u2011mail", True),
        ("stemmed", "finance", "\ufb01n\u00adance", True),
        ("stemmed", "C++", "C", False),
        ("stemmed", "AfricanAmerican", "African-American", False),
        ("exact", "oil spill", "Oil Spill", True),
        ("exact", "oil spill", "oil spills", False),
        ("no-punctuation", "AfricanAmerican", "African-Americans", True),
        ("no-punctuation", "oil spill", "oil-spills", True),
        ("no-punctuation", "oil-spill", "oil spills", True),
        ("no-punctuation", "US troops", "U.S. troops", True),
        ("no-punctuation", "काम", "कम", False),
        ("overlap", "oil spill", "major oil spills", True),
        ("overlap", "oil spill", "oil price", False),
    ],
)
def test_what_matches(matching, gold, predicted, matches):
    assert score([gold], [predicted], matching=matching) == matches


def test_other_languages_use_their_own_stemmer():
    assert score(["cheval"], ["chevaux"], language="French") == 1
    assert score(["cheval"], ["chevaux"]) == 0


def test_the_language_is_detected_on_request_and_doubted_otherwise():
    text = "Les chevaux de la ferme sont dans le pré, et ils ne veulent pas en sortir. " * 5
    assert score(["cheval"], ["chevaux"], text=text, language="auto") == 1
    with pytest.warns(KeysiftWarning, match="looks like French"):
        assert score(["cheval"], ["chevaux"], text=text) == 0


def test_overlap_is_one_to_one_and_takes_the_closest():
    assert score(["oil spill"], ["oil", "spill"], "P", matching="overlap") == 1 / 2
    assert score(["oil spill", "oil price"], ["oil"], matching="overlap") == 1 / 2
    assert score(["oil", "oil spill"], ["oil spill", "oil"], matching="overlap", min_overlap=1) == 1
    assert score(["oil spill"], ["oil"], matching="overlap", min_overlap=0.6) == 0


def test_repeats_and_blanks_are_dropped_before_the_cut():
    assert score(["ship"], ["spill", "Spills", " ", "ship"], "MRR@2") == 1 / 2
    assert score(["ship", "Ships", "", "port"], ["ship"]) == 1 / 2


def test_variants_count_once():
    assert score([["ship", "vessel"]], ["vessel", "ship"], "P") == 1 / 2
    assert score([["ship", "vessel"], "vessels"], ["ship"]) == 1


def test_repeated_gold_keeps_its_highest_grade():
    gold = ["ship", {"phrase": "ships", "grade": 3}, "port"]
    assert score(gold, ["port"], "nDCG@1") == pytest.approx(1 / 3)


@given(st.lists(st.text() | st.text("aAsß \0\x1c\u3000\u0301\u00ad", max_size=12)), st.booleans())
def test_hashes_are_equal_where_keys_are(phrases, stemmed):
    normaliser = Normaliser()
    phrases = ["", *phrases, *map(str.upper, phrases), *(f" {phrase}s" for phrase in phrases)]
    keys = normaliser.many(phrases, stemmed)
    hashes = key_hashes(phrases, normaliser, stemmed).tolist()
    assert hashes[0] == BLANK
    assert list(map(hashes.index, hashes)) == list(map(keys.index, keys))


def test_a_run_of_empty_lists_scores_zero():
    assert score(["ship"], [], depth=5) == score(["ship"], [" "]) == 0


def test_present_and_absent_gold():
    gold = ["Exxon", "oil spill", "spills crews", "tank", "AfricanAmerican"]
    assert score(gold, ["Exxon"], text=TEXT, gold_subset="present") == 1 / 2
    assert score(gold, ["tank"], text=TEXT, gold_subset="absent") == 1 / 3
    assert score(gold, ["tank"], text=TEXT, gold_subset="absent", matching="no-punctuation") == 1
    with pytest.raises(InputError, match="no texts"):
        score(gold, ["tank"], gold_subset="present")


def test_stemmed_gold_is_not_stemmed_again():
    assert score(["hous"], ["houses"]) == 0
    assert score(["hous"], ["houses"], stemmed_gold=True) == 1
    options = {"text": "Whole house-prices rose.", "gold_subset": "present", "stemmed_gold": True}
    assert score(["house-pric", "flat"], ["house-prices"], **options) == 1


def test_stemmed_gold_is_detected():
    gold, ranked = ["hous price", "monetari polici"], ["house prices", "monetary policy"]
    with pytest.warns(KeysiftWarning, match="looks stemmed"):
        assert score(gold, ranked) == 1
    assert score(gold, ranked, stemmed_gold=False) == 1 / 2


def test_duc_scores_alike_with_stemmed_gold(data):
    run = data / "reference" / "runs" / "duc2001.positionrank.jsonl.gz"
    folder = data / "archives" / "duc2001"
    with warnings.catch_warnings(action="ignore"):
        plain = keysift.evaluate(folder / "test.reader.json", run)
        stemmed = keysift.evaluate(folder / "test.reader.stem.json", run)
    assert dict(stemmed) == pytest.approx(dict(plain), abs=0.005)
    assert "gold:all,stemmed" in stemmed.signature
    assert "gold:all|" in plain.signature


def test_missing_documents_score_zero_and_unknown_ids_are_reported():
    with pytest.warns(KeysiftWarning) as notices:
        scores = keysift.evaluate({1: ["a"], 2: ["b"]}, {"1": ["a"], "9": ["b"]})
    assert (scores["MAP"], scores.documents, scores.missing) == (0.5, 2, 1)
    missing, unknown = (str(each.message) for each in notices)
    assert "1 of 2 documents missing" in missing
    assert "1 unknown id in the run ('9')" in unknown


def test_no_shared_id_shows_one_from_each_side():
    with pytest.raises(InputError, match=r"'article-1'.*'doc1'"):
        keysift.evaluate({"doc1": ["a"]}, {"article-1": ["a"]})


def test_file_names_stand_for_ids_when_no_id_is_shared():
    gold, run = {"a": ["oil"], "b": ["gas"]}, {"notes/a.txt": ["oil"], "b.md": ["coal", "gas"]}
    with pytest.warns(KeysiftWarning, match="without their folders and file extensions"):
        scores = keysift.evaluate(gold, run, ["MRR"])
    assert scores.per_document == {"a": {"MRR": 1}, "b": {"MRR": 0.5}}


def test_file_names_do_not_stand_for_ids_when_one_is_shared():
    with pytest.warns(KeysiftWarning, match="missing from the run|unknown id"):
        scores = keysift.evaluate({"a": ["oil"], "b": ["gas"]}, {"a": ["oil"], "b.txt": ["gas"]})
    assert (scores["MRR"], scores.missing) == (0.5, 1)


def test_two_files_of_one_name_do_not_stand_for_an_id():
    with pytest.raises(InputError, match="No id is shared"):
        keysift.evaluate({"a": ["oil"]}, {"2023/a.txt": ["oil"], "2024/a.txt": ["gas"]})


def test_documents_without_gold_are_left_out():
    with pytest.warns(KeysiftWarning, match="left out 2 documents with no gold"):
        scores = keysift.evaluate({1: ["a"], 2: [], 3: [" "]}, {1: ["a"], 2: ["a"]})
    assert (scores["MAP"], scores.documents) == (1, 1)
    with pytest.raises(InputError, match="nothing to score"):
        keysift.evaluate({1: []}, {1: ["a"]})


def test_only_the_test_split_is_scored():
    gold = [{"id": split, "keyphrases": ["a"], "split": split} for split in ("train", "test")]
    with pytest.warns(KeysiftWarning, match="outside the test split"):
        assert keysift.evaluate(gold, {"train": ["x"], "test": ["a"]})["MAP"] == 1
    with pytest.raises(InputError, match="Only the test split"):
        keysift.evaluate(gold, {"train": ["a"]})


def test_every_convention_and_any_change_of_gold_changes_the_signature():
    def signature(grade=2, phrase="tanker", **options):
        gold = [{"id": "d", "text": TEXT, "keyphrases": [{"phrase": phrase, "grade": grade}, "x"]}]
        return keysift.evaluate(gold, {"d": ["a"]}, **options).signature

    changes = [{name: value} for name, values in CHOICES.items() for value in values[1:]]
    changes += [{}, {"matching": "overlap", "min_overlap": 0.7}, {"min_grade": 2}, {"depth": 5}]
    changes += [{"penalty_grade": -1}, {"language": "fr"}, {"stemmed_gold": True}]
    changes += [{"grade": 3}, {"phrase": "ship"}]
    assert len({signature(**change) for change in changes}) == len(changes)
    assert signature().endswith(f"keysift:{keysift.__version__}")


def test_the_signature_ignores_the_order_of_documents():
    run = {1: ["a"], 2: ["b"]}
    backwards = dict(reversed(run.items()))
    assert keysift.evaluate(run, run).signature == keysift.evaluate(backwards, run).signature


@pytest.mark.parametrize(
    "options",
    [
        {"matching": "stem"},
        {"average": "mean"},
        {"min_overlap": 0.5},
        {"matching": "overlap", "min_overlap": 0},
        {"min_grade": float("nan")},
        {"penalty_grade": 1},
        {"depth": 0},
        {"depth": "10"},
    ],
)
def test_bad_options_are_named(options):
    with pytest.raises(OptionError, match=list(options)[-1]):
        score(["a"], ["a"], **options)


def test_a_threshold_above_every_grade_is_an_error():
    with pytest.raises(InputError, match="the highest grade is 1"):
        score(["a"], ["a"], min_grade=2)
    assert gc.isenabled()
