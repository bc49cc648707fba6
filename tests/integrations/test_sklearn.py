import pickle

import numpy as np
import pandas as pd
import pytest

import keysift

pytest.importorskip("sklearn")

from sklearn import config_context
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from keysift.integrations.sklearn import KeyphraseVectorizer, keyphrase_scorer

SPILLS = ["Oil spills. Oil spills. Tanker.", "An oil spill.", "The OIL SPILL. A harbour."]


def nouns(**parameters):
    return KeyphraseVectorizer("tf", candidates="chunks", **parameters)


def test_case_and_inflection_share_a_column_named_by_the_commonest_spelling():
    vectorizer = nouns()
    matrix = vectorizer.fit_transform(SPILLS)
    assert list(vectorizer.get_feature_names_out()) == ["harbour", "oil spill", "tanker"]
    assert vectorizer.vocabulary_ == {"harbour": 0, "oil spill": 1, "tanker": 2}
    assert matrix.format == "csr"
    assert matrix.toarray().tolist() == [[0, 2, 1], [0, 1, 0], [1, 1, 0]]
    new = vectorizer.transform(["Tankers. A glacier.", None, ""])
    assert new.toarray().tolist() == [[0, 0, 1], [0, 0, 0], [0, 0, 0]]
    assert vectorizer.transform([]).shape == (0, 3)


def test_weights_and_min_df():
    binary = nouns(weight="binary", min_df=2).fit_transform(SPILLS)
    assert binary.toarray().tolist() == [[1], [1], [1]]
    scores = KeyphraseVectorizer("yake", weight="score").fit_transform(SPILLS[:1])
    assert sorted(scores.data) == sorted(score for _, score in keysift.extract(SPILLS[0], "yake"))


@pytest.mark.parametrize("language", ["fr", "auto"])
def test_phrases_merge_by_the_stemmer_of_the_language(language):
    texts = [
        "Le journal est dans la maison et il est à nous.",
        "Les journaux sont à vous et à eux.",
    ]
    vectorizer = nouns(language=language, min_df=2).fit(texts)
    assert list(vectorizer.get_feature_names_out()) == ["journal"]


def test_fit_counts_document_frequencies_once_and_for_all(texts):
    vectorizer = KeyphraseVectorizer("tfidf").fit(iter(texts[:20]))
    expected = list(keysift.Extractor("tfidf").fit(texts[:20]).extract_many(texts[20:]))
    assert vectorizer.predict(texts[20:]) == expected
    assert expected != list(keysift.Extractor("tfidf").extract_many(texts[20:]))


def test_a_given_extractor_is_not_changed_and_keeps_its_frequencies(texts):
    extractor = keysift.Extractor("tfidf")
    unfitted = extractor.extract(texts[0])
    KeyphraseVectorizer(extractor, max_words=1).fit(texts)
    assert extractor.extract(texts[0]) == unfitted
    extractor.fit(texts[:5])
    found = KeyphraseVectorizer(extractor).fit(texts).predict(texts[:1])
    assert found == [extractor.extract(texts[0])]


def test_a_trained_extractor_survives_clone_and_pickle_and_takes_options(trained, texts):
    vectorizer = clone(KeyphraseVectorizer(trained, top_n=5)).fit(texts)
    restored = pickle.loads(pickle.dumps(vectorizer))
    assert restored.predict(texts) == list(trained.extract_many(texts, 5))
    assert (restored.transform(texts) != vectorizer.fit_transform(texts)).nnz == 0
    names = vectorizer.set_params(min_words=2).fit(texts).get_feature_names_out()
    assert all(" " in name for name in names)


def test_a_function_is_a_method_and_its_absent_phrases_count_once():
    matrix = KeyphraseVectorizer(lambda text: ["pollution", "oil spill"]).fit_transform(SPILLS[:1])
    assert matrix.toarray().tolist() == [[2, 1]]


def test_the_matrix_stays_sparse_when_frames_are_asked_for():
    with config_context(transform_output="pandas"):
        assert nouns().fit(SPILLS).transform(SPILLS).format == "csr"


def test_options_are_parameters():
    original = KeyphraseVectorizer("singlerank", window=5, stop_words=["oil"])
    copy = clone(original).set_params(window=2, candidates="runs", top_n=3)
    assert original.get_params()["window"] == 5
    changes = {"window": 2, "candidates": "runs", "top_n": 3}
    assert copy.get_params() == original.get_params() | changes
    assert "window=2" in repr(copy)


def test_in_a_classifier_pipeline_under_grid_search():
    texts, labels = ["An oil spill.", "A heat wave."] * 4, [0, 1] * 4
    pipeline = make_pipeline(nouns(), LogisticRegression())
    search = GridSearchCV(pipeline, {"keyphrasevectorizer__max_words": [2, 3]}, cv=2)
    assert list(search.fit(texts, labels).predict(["Heat waves!", "Oil spills!"])) == [1, 0]


@pytest.mark.parametrize("columns", ["text", ["text"]])
def test_in_a_column_transformer(columns):
    frame = pd.DataFrame({"text": ["An oil spill.", None], "year": [1989, 2010]})
    table = ColumnTransformer([("k", nouns(), columns)], remainder="passthrough").fit(frame)
    assert list(table.get_feature_names_out()) == ["k__oil spill", "remainder__year"]
    assert table.transform(frame).tolist() == [[1, 1989], [0, 2010]]


def test_a_grid_search_over_options_gives_the_scores_of_evaluate(texts, gold):
    assert len(set(map(len, gold))) > 1
    grid = {"window": [2, 10], "candidates": ["nouns", "ngrams"]}
    scoring = {"F1": keyphrase_scorer("f1@5"), "MAP": keyphrase_scorer()}
    search = GridSearchCV(
        KeyphraseVectorizer("singlerank"), grid, scoring=scoring, refit="F1", cv=KFold(2), n_jobs=2
    )
    results = search.fit(texts, gold).cv_results_
    for at, options in enumerate(results["params"]):
        run = keysift.Extractor("singlerank", **options).extract_many(texts)
        expected = keysift.evaluate(dict(enumerate(gold)), dict(enumerate(run)), ["F1@5", "MAP"])
        assert results["mean_test_F1"][at] == pytest.approx(expected["F1@5"])
        assert results["mean_test_MAP"][at] == pytest.approx(expected["MAP"])
    assert search.best_params_["candidates"] == "nouns"


def test_the_scorer_takes_conventions_grades_and_missing_texts():
    texts, gold = [SPILLS[0], None], [{"oil spill": 2, "pollution": 1}, ["tanker"]]
    vectorizer = nouns().fit(texts)
    with pytest.warns(keysift.KeysiftWarning, match="left out 1 document"):
        assert keyphrase_scorer("R@5")(vectorizer, texts, gold) == 0.5
        assert keyphrase_scorer("R@5", gold_subset="present")(vectorizer, texts, gold) == 1
        assert keyphrase_scorer("R@5", min_grade=2)(vectorizer, texts, gold) == 1
        assert keyphrase_scorer("R@5", matching="exact")(vectorizer, texts, gold) == 0


def test_the_scorer_finds_the_language_at_the_end_of_a_pipeline():
    frame = pd.DataFrame({"body": ["Les journaux."] * 4, "gold": [["journal"]] * 4})
    pipeline = make_pipeline(FunctionTransformer(lambda rows: rows["body"]), nouns(language="fr"))
    scores = cross_val_score(pipeline, frame, frame["gold"], scoring=keyphrase_scorer(), cv=2)
    assert list(scores) == [1, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: KeyphraseVectorizer("singlerank", windw=2).fit(SPILLS), "mean 'window'"),
        (lambda: nouns(weight="counts").fit(SPILLS), "mean 'count'"),
        (lambda: nouns(min_df=0.5).fit(SPILLS), "min_df must be a whole number"),
        (lambda: nouns(min_df=9).fit(SPILLS), "Lower min_df"),
        (lambda: nouns().fit(["", None]), "Check the texts"),
        (lambda: nouns().fit(SPILLS[0]), "several texts but got one"),
        (lambda: nouns().fit([SPILLS[0], 3]), "Text 2 is of type int"),
        (lambda: nouns().fit(np.array([SPILLS])), "table of 3 columns"),
        (lambda: KeyphraseVectorizer(keysift.Extractor(), 5, "fr").fit(SPILLS), "has its own"),
        (lambda: keyphrase_scorer("nDGC@10"), "mean 'nDCG@10'"),
        (lambda: keyphrase_scorer(match="exact"), "mean 'matching'"),
        (lambda: keyphrase_scorer()(nouns().fit(SPILLS), SPILLS), "needs gold"),
        (lambda: keyphrase_scorer()(nouns().fit(SPILLS), SPILLS, [["oil"]]), "1 items for 3"),
    ],
)
def test_mistakes_are_explained(call, message):
    with pytest.raises(keysift.KeysiftError, match=message):
        call()


@pytest.mark.parametrize("name", ["transform", "predict", "get_feature_names_out"])
def test_use_before_fit_raises_the_usual_error(name):
    with pytest.raises(NotFittedError):
        getattr(nouns(), name)(SPILLS)
