import pandas as pd
import polars as pl
import pytest

import keysift

TEXTS = ["An oil spill on the coast.", None, "A heat wave."]
GOLD = [["oil spill", "tanker"], ["nothing"], ["heat waves"]]
METHOD = "tf:candidates=chunks"
FRAMES = pytest.mark.parametrize("make_frame", [pd.DataFrame, pl.DataFrame])

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")


@pytest.mark.parametrize(
    "column",
    [
        *(pd.Series(TEXTS, [7, 3, 5], kind) for kind in (object, "string", "category")),
        pd.Series([TEXTS[0], float("nan"), TEXTS[2]]),
        pd.Series(TEXTS).to_numpy(),
        pl.Series(TEXTS),
        pl.Series(TEXTS, dtype=pl.Categorical),
    ],
)
def test_a_column_goes_in_and_missing_values_give_empty_lists(column):
    extractor = keysift.Extractor("tfidf").fit(column)
    expected = keysift.Extractor("tfidf").fit([TEXTS[0], TEXTS[2]])
    found = list(extractor.extract_many(column))
    assert found == [expected.extract(TEXTS[0]), [], expected.extract(TEXTS[2])]


@FRAMES
def test_a_whole_frame_is_not_mistaken_for_texts(make_frame):
    with pytest.raises(keysift.InputError, match="Give one column"):
        keysift.Extractor().extract_many(make_frame({"text": TEXTS}))


@FRAMES
@pytest.mark.parametrize("cell", [lambda found: found.phrase, keysift.Keyphrase.to_dict])
def test_one_frame_is_both_the_dataset_and_the_run(make_frame, cell):
    found = keysift.Extractor(METHOD).extract_many(TEXTS)
    predictions = [list(map(cell, row)) for row in found]
    frame = make_frame({"text": TEXTS, "keyphrases": GOLD, "predictions": predictions})
    scores = keysift.evaluate(frame, frame, ["R@5"])
    assert scores.per_document == {"0": {"R@5": 0.5}, "2": {"R@5": 1}}


def test_pandas_columns_are_paired_by_their_index():
    frame = pd.DataFrame({"text": TEXTS, "tags": GOLD}, index=["a", "b", "c"])
    frame["found"] = list(keysift.Extractor(METHOD).extract_many(frame["text"]))
    scores = keysift.evaluate(frame["tags"], frame["found"][::-1], ["R@5"])
    assert scores.to_pandas(per_document=True).values.tolist() == [["a", 0.5], ["b", 0], ["c", 1]]


@FRAMES
def test_a_comparison_of_a_frame_comes_out_as_frames_and_html(make_frame):
    frame = make_frame({"id": ["a", "b", "c"], "text": TEXTS, "keyphrases": GOLD})
    run = make_frame({"id": ["a", "c"], "keyphrases": [["tanker"], ["sun"]]})
    comparison = keysift.compare(frame, [METHOD], {"mine": run}, ["R@5"])
    assert list(comparison.to_pandas()["R@5"]) == [0.75, 0.25]
    assert comparison.to_polars()["R@5"].to_list() == [0.75, 0.25]
    assert "<table" in comparison._repr_html_() and "mine" in comparison._repr_html_()


@pytest.mark.parametrize(
    "make_result",
    [
        lambda: keysift.evaluate({"a": ["oil"]}, {"a": ["oil"]}),
        lambda: keysift.explain("sample", "tf"),
        lambda: keysift.audit("sample"),
    ],
)
def test_every_result_renders_and_gives_the_same_rows_to_both_libraries(make_result):
    result = make_result()
    assert "<table" in result._repr_html_()
    assert result.to_polars().shape == result.to_pandas().shape
    assert result.to_polars().columns == list(result.to_pandas().columns)
