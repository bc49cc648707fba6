import sys

import pytest

import keysift
from keysift.methods.encoder import Encoder


def test_a_folder_gives_what_the_hub_name_does(encoder, sample_texts):
    by_folder = keysift.extract(sample_texts[0], "embedrank", model=str(encoder))
    assert by_folder == keysift.extract(sample_texts[0], "embedrank")


def test_the_end_of_a_long_text_counts(encoder):
    opening = "The violin, the cello and the orchestra are in the concert hall. " * 150
    rest = "The glacier, the iceberg and the snow are on the frozen mountain. " * 900
    best, *_ = keysift.extract(opening + rest, "embedrank", position=False)
    assert best.phrase in ("glacier", "iceberg", "snow", "frozen mountain")
    best, *_ = keysift.extract(opening, "embedrank", position=False)
    assert best.phrase in ("violin", "cello", "orchestra", "concert hall")


def test_a_missing_model_is_explained(encoder, tmp_path):
    with pytest.raises(keysift.InputError, match=r"no tokenizer\.json in"):
        keysift.extract("A pump.", "embedrank", model=str(tmp_path))
    (tmp_path / "tokenizer.json").write_text("{")
    (tmp_path / "model.onnx").write_text("")
    with pytest.raises(keysift.InputError, match="damaged"):
        keysift.extract("A pump.", "embedrank", model=str(tmp_path))


def test_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(keysift.MissingExtraError, match=r"\[embed\]"):
        Encoder("any")
